// The loops that all kernels share. Each kernel includes this file after its own primitives.
#pragma once

#include "count/kernel_vector.h"

// Transposes a 64-by-64 bit matrix in every word position, by swapping ever smaller blocks.
static void slice(nq_diagonals *lanes, unsigned slice_count, void *slices) {
    vector *matrix = (vector *)lanes, *out = slices;
    uint64_t low_halves = UINT32_MAX;
    for (unsigned block = 32; block; block /= 2, low_halves ^= low_halves << block)
        for (unsigned start = 0; start < slice_count; start += 2 * block)
            for (unsigned i = start; i < start + block; i++) {
                vector differences = (matrix[i] >> block ^ matrix[i + block]) & low_halves;
                matrix[i] ^= differences << block;
                matrix[i + block] ^= differences;
            }
    for (unsigned d = 0; d < slice_count; d++)
        out[d] = ~matrix[d];
}

INLINE void tabulate_row(const nq_class_squares *squares, unsigned row, const vector *slices,
                         size_t slice_count, size_t vectors, vector *entries) {
    for (size_t column = 0; column < squares->columns; column++) {
        size_t rising = squares->rising[row][column], falling = squares->falling[row][column];
        for (size_t v = 0; v < vectors; v++)
            *entries++ = slices[v * slice_count + rising] & slices[v * slice_count + falling];
    }
}

INLINE void tabulate_pass(const nq_class_squares *squares, const vector *slices,
                          unsigned slice_count, vector *entries, size_t vectors) {
    size_t rows = squares->rows, columns = squares->columns;
    if (rows == 0) // the empty placement spares every real lane
        for (size_t v = 0; v < vectors; v++)
            entries[v] = slices[(v + 1) * slice_count - 1];
    for (unsigned row = 0; row + 1 < rows; row += 2) {
        vector first[NQ_MAX_LINES * NQ_MAX_PASS], second[NQ_MAX_LINES * NQ_MAX_PASS];
        tabulate_row(squares, row, slices, slice_count, vectors, first);
        tabulate_row(squares, row + 1, slices, slice_count, vectors, second);
        for (size_t j = 0; j < columns; j++)
            for (size_t i = 0; i < columns; i++)
                for (size_t v = 0; v < vectors; v++)
                    *entries++ = first[i * vectors + v] & second[j * vectors + v];
    }
    if (rows % 2)
        tabulate_row(squares, squares->rows - 1, slices, slice_count, vectors, entries);
}

static void tabulate(const nq_class_squares *squares, const void *slices, unsigned slice_count,
                     const nq_table *table) {
    if (table->vectors == 4)
        tabulate_pass(squares, slices, slice_count, table->entries, 4);
    else if (table->vectors == 2)
        tabulate_pass(squares, slices, slice_count, table->entries, 2);
    else
        tabulate_pass(squares, slices, slice_count, table->entries, 1);
}

// The lanes of vector `v` that survive a probe: one table entry for each two of its rows.
INLINE vector survivors_of(nq_table table, const uint64_t *probe, size_t v) {
    const uint8_t *code = (const uint8_t *)probe;
    const vector *entries = (const vector *)table.entries + v;
    vector alive = entries[(size_t)code[0] * table.vectors];
    for (size_t pair = 1; pair < table.row_pairs; pair++) {
        entries += (size_t)table.entries_per_pair * table.vectors;
        alive &= entries[(size_t)code[pair] * table.vectors];
    }
    return alive;
}

INLINE nq_table shaped(const nq_table *table, unsigned row_pairs, unsigned vectors) {
    return (nq_table){table->entries, row_pairs, table->entries_per_pair, vectors};
}

INLINE void count_shaped_runs(nq_table table, const uint64_t *probes, const nq_run_of_probes *runs,
                              size_t run_count, const uint16_t *strips, uint32_t *tile) {
    for (const nq_run_of_probes *run = runs; run < runs + run_count; run++) {
        vector sums[NQ_MAX_PASS] = {0};
        const uint64_t *probe = probes + run->first, *end = probe + run->count;
        do {
#pragma GCC unroll 4
            for (size_t v = 0; v < table.vectors; v++)
                sums[v] = add_bit_counts(sums[v], survivors_of(table, probe, v));
        } while (++probe < end);
        uint32_t *row = tile + run->row;
#pragma GCC unroll 4
        for (size_t v = 0; v < table.vectors; v++)
            add_strips(sums[v], strips + v * NQ_STRIPS, row);
    }
}

INLINE void count_runs_of_pass(const nq_table *table, unsigned vectors, const uint64_t *probes,
                               const nq_run_of_probes *runs, size_t run_count,
                               const uint16_t *strips, uint32_t *tile) {
    if (table->row_pairs == 1)
        count_shaped_runs(shaped(table, 1, vectors), probes, runs, run_count, strips, tile);
    else if (table->row_pairs == 2)
        count_shaped_runs(shaped(table, 2, vectors), probes, runs, run_count, strips, tile);
    else if (table->row_pairs == 3)
        count_shaped_runs(shaped(table, 3, vectors), probes, runs, run_count, strips, tile);
    else
        count_shaped_runs(shaped(table, 4, vectors), probes, runs, run_count, strips, tile);
}

static void count_runs(const nq_table *table, const uint64_t *probes, const nq_run_of_probes *runs,
                       size_t run_count, const uint16_t *strips, uint32_t *tile) {
    if (table->vectors == 4)
        count_runs_of_pass(table, 4, probes, runs, run_count, strips, tile);
    else if (table->vectors == 2)
        count_runs_of_pass(table, 2, probes, runs, run_count, strips, tile);
    else
        count_runs_of_pass(table, 1, probes, runs, run_count, strips, tile);
}

// Probes that have survivors. Whether one has any is too random to branch on, so each is written
// down, and the next one overwrites it if it has none.
typedef struct {
    vector alive[NQ_MAX_BATCH];
    uint32_t numbers[NQ_MAX_BATCH];
} hit_list;

INLINE size_t find_hits(nq_table table, const uint64_t *probes, const uint32_t *numbers,
                        size_t count, hit_list *hits) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = numbers[i];
        vector alive = survivors_of(table, probes + number, 0);
        hits->alive[found] = alive;
        hits->numbers[found] = number;
        found += nonzero_words(alive) != 0;
    }
    return found;
}

// Counts the first survivor of each hit, and keeps the hits that have more.
INLINE size_t count_first_survivors(hit_list *hits, size_t count, const uint64_t *probes,
                                    const uint32_t *rows, const uint16_t *slots, uint32_t *tile) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        vector alive = hits->alive[i];
        uint32_t number = hits->numbers[i];
        unsigned words = nonzero_words(alive), word = nq_first_member(words);
        uint64_t bits = hits->alive[i][word], rest = bits & (bits - 1);
        unsigned lane = 64 * word + (unsigned)__builtin_ctzll(bits);
        tile[rows[probes[number] >> NQ_PROBE_LIST_SHIFT] + slots[lane]]++;
        hits->alive[kept] = alive;
        hits->alive[kept][word] = rest;
        hits->numbers[kept] = number;
        kept += (rest | (words & (words - 1))) != 0;
    }
    return kept;
}

static size_t count_survivors(const nq_table *table, const uint64_t *probes,
                              const uint32_t *numbers, size_t count, const uint32_t *rows,
                              const uint16_t *slots, uint32_t *tile) {
    hit_list hits;
    size_t left, survivors = 0;
    if (table->row_pairs == 3)
        left = find_hits(shaped(table, 3, 1), probes, numbers, count, &hits);
    else if (table->row_pairs == 4)
        left = find_hits(shaped(table, 4, 1), probes, numbers, count, &hits);
    else if (table->row_pairs == 5)
        left = find_hits(shaped(table, 5, 1), probes, numbers, count, &hits);
    else
        left = find_hits(shaped(table, table->row_pairs, 1), probes, numbers, count, &hits);
    for (; left; left = count_first_survivors(&hits, left, probes, rows, slots, tile))
        survivors += left;
    return survivors;
}

#define KERNEL_CODE(pace)                                                                          \
    { NQ_WIDTH, pace, slice, tabulate, count_runs, keep_avoiding, count_survivors, multiply }
