// Counts survivors in bulk. All lanes of a slot belong to one list, so a count of the slot's bits
// belongs to one cell.
#pragma once

#include "count/kernels/table.h"

// A run is some probes of one list. Its counts are kept in bytes.
enum { MAX_RUN = UINT8_MAX / NQ_SLOT_LANES, LISTS_AT_ONCE = NQ_TILE_ALIGNMENT };

// Byte b of half h is for slot 2b + h.
typedef struct {
    vector halves[2][VECTORS];
} slot_counts;

// A carry-save adder takes two probes at a time, which is cheaper than counting the bits of each.
// `odd` has the lanes that survived an odd number of probes so far, and only carries are counted.
INLINE void count_run(const probe_entries *probes, size_t probe, size_t count,
                      slot_counts *counts) {
    vector odd[VECTORS], sums[VECTORS][2];
    size_t end = probe + count;
    UNROLLED
    for (size_t v = 0; v < probes->vectors; v++) {
        sums[v][0] = sums[v][1] = (vector){0};
        odd[v] =
            survivors_of(probes, probe, v) & -(uint64_t)(count % 2); // a branch would mispredict
    }
    for (probe += count % 2; probe < end; probe += 2) {
        UNROLLED
        for (size_t v = 0; v < probes->vectors; v++) {
            vector first = survivors_of(probes, probe, v),
                   second = survivors_of(probes, probe + 1, v);
            vector just_one = first ^ second;
            add_bit_counts(sums[v], (first & second) | (just_one & odd[v]));
            odd[v] ^= just_one;
        }
    }
    UNROLLED
    for (size_t v = 0; v < probes->vectors; v++) {
        vector doubled[2] = {sums[v][0] + sums[v][0], sums[v][1] + sums[v][1]};
        add_bit_counts(doubled, odd[v]);
        counts->halves[0][v] = doubled[0];
        counts->halves[1][v] = doubled[1];
    }
}

// Transposes each 16-by-16 square of bytes. A round rotates the bits of a byte's address by one.
INLINE void transpose_bytes(vector rows[16]) {
    UNROLLED
    for (size_t round = 0; round < 4; round++) {
        vector next[16];
        UNROLLED
        for (size_t i = 0; i < 16; i++)
            next[i] = interleave(rows[i / 2], rows[i / 2 + 8], i % 2);
        UNROLLED
        for (size_t i = 0; i < 16; i++)
            rows[i] = next[i];
    }
}

// The counts come list by list, and the tile wants them slot by slot.
INLINE void add_to_tile_as(size_t vectors, const slot_counts counts[LISTS_AT_ONCE],
                           const uint32_t *slot_offsets, nq_tile tile) {
    for (size_t half = 0; half < 2; half++)
        for (size_t v = 0; v < vectors; v++) {
            vector rows[LISTS_AT_ONCE];
            UNROLLED
            for (size_t list = 0; list < LISTS_AT_ONCE; list++)
                rows[list] = counts[list].halves[half][v];
            transpose_bytes(rows);
            for (size_t square = 0; square < NQ_WIDTH; square += 16) {
                const uint32_t *offsets = slot_offsets + 2 * (v * NQ_WIDTH + square) + half;
                UNROLLED
                for (size_t i = 0; i < 16; i++)
                    add_to_cells((const uint8_t *)&rows[i] + square, tile, offsets[2 * i]);
            }
        }
}

static void add_to_tile(size_t vectors, const slot_counts counts[LISTS_AT_ONCE],
                        const uint32_t *slot_offsets, nq_tile tile) {
    if (tile.wide)
        add_to_tile_as(vectors, counts, slot_offsets, nq_tile_as(tile, true));
    else
        add_to_tile_as(vectors, counts, slot_offsets, nq_tile_as(tile, false));
}

// Adds a long list's further run to its counts. Survivors are so rare that those nearly always fit
// a byte; if they might not, the run goes straight to the tile.
INLINE void add_run(size_t vectors, slot_counts *counts, const slot_counts *run,
                    const uint32_t *slot_offsets, nq_tile tile) {
    vector both = {0};
    UNROLLED
    for (size_t i = 0; i < 2 * vectors; i++)
        both |= counts->halves[i % 2][i / 2] | run->halves[i % 2][i / 2];
    if (any(both & 0x8080808080808080U)) {
        for (size_t slot = 0; slot < 2 * vectors * NQ_WIDTH; slot++)
            nq_set_count(tile, slot_offsets[slot],
                         nq_count_at(tile, slot_offsets[slot]) +
                             ((const uint8_t *)run->halves[slot % 2])[slot / 2]);
        return;
    }
    UNROLLED
    for (size_t i = 0; i < 2 * vectors; i++)
        counts->halves[i % 2][i / 2] += run->halves[i % 2][i / 2];
}

INLINE void count_lists(size_t row_pairs, size_t vectors, const nq_table *table,
                        const nq_selection *selection, const uint32_t *slot_offsets, nq_tile tile,
                        uint32_t *scratch) {
    const uint32_t *starts = selection->starts;
    for (size_t first = 0; first < selection->lists;
         first += LISTS_AT_ONCE, starts += LISTS_AT_ONCE) {
        size_t count = starts[LISTS_AT_ONCE] - starts[0];
        const probe_entries probes = {
            row_pairs, vectors, table->entries, {{scratch, scratch + count + ITEMS}}};
        locate_entries(&probes, table, selection, starts[0], starts[LISTS_AT_ONCE]);
        slot_counts counts[LISTS_AT_ONCE], run;
        for (size_t list = 0; list < LISTS_AT_ONCE; list++) {
            size_t probe = starts[list] - starts[0], end = starts[list + 1] - starts[0];
            count_run(&probes, probe, nq_min(end - probe, MAX_RUN), &counts[list]);
            while ((probe += MAX_RUN) < end) {
                count_run(&probes, probe, nq_min(end - probe, MAX_RUN), &run);
                add_run(vectors, &counts[list], &run, slot_offsets,
                        nq_tile_from(tile, first + list));
            }
        }
        add_to_tile(vectors, counts, slot_offsets, nq_tile_from(tile, first));
    }
}

INLINE void count_vectors(size_t vectors, const nq_table *table, const nq_selection *probes,
                          const uint32_t *slot_offsets, nq_tile tile, void *scratch) {
    if (table->row_pairs == 4)
        count_lists(4, vectors, table, probes, slot_offsets, tile, scratch);
    else if (table->row_pairs == 3)
        count_lists(3, vectors, table, probes, slot_offsets, tile, scratch);
    else if (table->row_pairs == 2)
        count_lists(2, vectors, table, probes, slot_offsets, tile, scratch);
    else
        count_lists(1, vectors, table, probes, slot_offsets, tile, scratch);
}

static void count_survivors(const nq_table *table, const nq_selection *probes,
                            const uint32_t *slot_offsets, nq_tile tile, void *scratch) {
    if (table->width == NQ_WIDTH)
        count_vectors(1, table, probes, slot_offsets, tile, scratch);
    else
        count_vectors(VECTORS, table, probes, slot_offsets, tile, scratch);
}
