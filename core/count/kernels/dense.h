// Counts survivors in bulk: a look-up for each two rows and a count of bits, with no branch.
#pragma once

#include "count/kernels/vector.h"

INLINE vector survivors_of(const char *table, const nq_dense_probe *probe, size_t row_pairs,
                           size_t v) {
    vector alive = ((const vector *)(table + (size_t)8 * probe->entries[0]))[v];
    for (size_t pair = 1; pair < row_pairs; pair++)
        alive &= ((const vector *)(table + (size_t)8 * probe->entries[pair]))[v];
    return alive;
}

#ifdef NQ_BITALG
// Where one instruction counts the bits, the adder below would only add work.
INLINE void count_survivors(size_t row_pairs, size_t vectors, const char *table,
                            const nq_dense_probe *probe, size_t count, vector *sums) {
#pragma GCC unroll 4
    for (size_t v = 0; v < vectors; v++)
        sums[v] = (vector){0};
#pragma GCC unroll 1
    for (const nq_dense_probe *end = probe + count; probe < end; probe++)
#pragma GCC unroll 4
        for (size_t v = 0; v < vectors; v++)
            sums[v] = add_bit_counts(sums[v], survivors_of(table, probe, row_pairs, v));
}
#else
// A carry-save adder takes two probes at a time, which is cheaper than counting the bits of each.
// `odd` has the lanes that survived an odd number of probes so far, and only the carries are
// counted.
INLINE void count_survivors(size_t row_pairs, size_t vectors, const char *table,
                            const nq_dense_probe *probe, size_t count, vector *sums) {
    vector odd[NQ_MAX_PASS] = {0}, carries[NQ_MAX_PASS] = {0};
    const nq_dense_probe *end = probe + count;
    if (count % 2) {
#pragma GCC unroll 4
        for (size_t v = 0; v < vectors; v++)
            odd[v] = survivors_of(table, probe, row_pairs, v);
        probe++;
    }
    for (; probe < end; probe += 2) {
#pragma GCC unroll 4
        for (size_t v = 0; v < vectors; v++) {
            vector first = survivors_of(table, probe, row_pairs, v);
            vector second = survivors_of(table, probe + 1, row_pairs, v);
            vector just_one = first ^ second;
            carries[v] = add_bit_counts(carries[v], (first & second) | (just_one & odd[v]));
            odd[v] ^= just_one;
        }
    }
#pragma GCC unroll 4
    for (size_t v = 0; v < vectors; v++)
        sums[v] = add_bit_counts(carries[v] + carries[v], odd[v]);
}
#endif

INLINE void add_strips(const vector *sums, size_t vectors, const uint32_t *strips, nq_tile row) {
#pragma GCC unroll 16
    for (size_t i = 0; i < vectors * NQ_STRIPS; i++) {
        vector bytes = sums[i / NQ_STRIPS];
        if (row.wide)
            *(items *)nq_cell(row, strips[i]) += strip_as_items(&bytes, i % NQ_STRIPS);
        else
            *(short_items *)nq_cell(row, strips[i]) += strip_as_short_items(&bytes, i % NQ_STRIPS);
    }
}

INLINE size_t count_runs_with(size_t row_pairs, size_t vectors, const char *table,
                              const nq_dense_pass *pass, const nq_dense_probes *some,
                              nq_tile tile) {
    const nq_dense_probes probes = *some;
    size_t tested = 0;
    for (const nq_probe_run *run = probes.runs; run < probes.runs + probes.run_count; run++) {
        // Runs are not in the order of their rows, so the CPU cannot guess the next one.
        size_t next_row = run[1].row;
        for (size_t i = 0; i < NQ_STRIPS; i++)
            __builtin_prefetch(nq_cell(tile, next_row * tile.stride + pass->strips[i * vectors]),
                               1);

        vector sums[NQ_MAX_PASS];
        count_survivors(row_pairs, vectors, table, probes.probes + run->first, run->count, sums);
        if (tile.wide)
            add_strips(sums, vectors, pass->strips, nq_tile_row(nq_tile_as(tile, true), run->row));
        else
            add_strips(sums, vectors, pass->strips, nq_tile_row(nq_tile_as(tile, false), run->row));
        tested += run->count;
    }
    return tested;
}

INLINE size_t count_runs_of(size_t row_pairs, const char *table, const nq_dense_pass *pass,
                            const nq_dense_probes *probes, nq_tile tile) {
    if (pass->vectors == 4)
        return count_runs_with(row_pairs, 4, table, pass, probes, tile);
    if (pass->vectors == 3)
        return count_runs_with(row_pairs, 3, table, pass, probes, tile);
    if (pass->vectors == 2)
        return count_runs_with(row_pairs, 2, table, pass, probes, tile);
    return count_runs_with(row_pairs, 1, table, pass, probes, tile);
}

static size_t count_runs(const nq_table *table, const nq_dense_pass *pass,
                         const nq_dense_probes *probes, nq_tile tile) {
    if (table->row_pairs == 4)
        return count_runs_of(4, table->entries, pass, probes, tile);
    if (table->row_pairs == 3)
        return count_runs_of(3, table->entries, pass, probes, tile);
    if (table->row_pairs == 2)
        return count_runs_of(2, table->entries, pass, probes, tile);
    return count_runs_of(1, table->entries, pass, probes, tile);
}
