// Counts survivors in bulk. All lanes of a slot belong to one list, so a count of the slot's bits
// belongs to one cell.
#pragma once

#include "count/kernels/table.h"

enum { LISTS_AT_ONCE = NQ_TILE_ALIGNMENT };

// Byte b of part p is for slot SLOTS_PER_BYTE * b + p.
typedef struct {
    vector parts[SLOTS_PER_BYTE][VECTORS];
} slot_counts;

// A carry-save adder takes two probes at a time, which is cheaper than counting the bits of each.
typedef struct {
    vector odd;                     // the lanes that have survived an odd number of probes
    vector carries[SLOTS_PER_BYTE]; // a byte for each slot, in parts as above
} adder;

// A run is some probes of one list. A slot begins it with at most FEW_CARRIES, and gains at most
// one carry for each lane and two probes.
enum { FEW_CARRIES = 63, MAX_RUN = 2 * ((UINT8_MAX - FEW_CARRIES) / NQ_SLOT_LANES) };
_Static_assert(2 * FEW_CARRIES + NQ_SLOT_LANES <= UINT8_MAX,
               "with few, a slot's count fits a byte");

// For one part of a vector. `slot_offsets` begins at that part's first slot.
static void add_carries_to_tile(vector carries, const uint32_t *slot_offsets, nq_tile tile) {
    for (size_t byte = 0; byte < NQ_WIDTH; byte++) {
        size_t cell = slot_offsets[SLOTS_PER_BYTE * byte];
        nq_set_count(tile, cell, nq_count_at(tile, cell) + 2U * ((const uint8_t *)&carries)[byte]);
    }
}

// Survivors are so rare that a slot hardly ever has more than a few carries. If one has, all go
// straight to the tile.
INLINE void keep_few_carries(size_t vectors, adder adders[VECTORS], const uint32_t *slot_offsets,
                             nq_tile tile) {
    vector all = {0};
    UNROLLED
    for (size_t v = 0; v < vectors; v++)
        all |= adders[v].carries[0] | adders[v].carries[SLOTS_PER_BYTE - 1];
    if (__builtin_expect(!any(all & ~(0x0101010101010101U * FEW_CARRIES)), true))
        return;
    UNROLLED
    for (size_t v = 0; v < vectors; v++) {
        UNROLLED
        for (size_t part = 0; part < SLOTS_PER_BYTE; part++) {
            add_carries_to_tile(adders[v].carries[part],
                                slot_offsets + SLOTS_PER_BYTE * v * NQ_WIDTH + part, tile);
            adders[v].carries[part] = (vector){0};
        }
    }
}

// For the probes of one list. `tile` begins at that list's cell. `may_overflow` is a constant,
// since the registers that a long list needs would slow the many short ones.
INLINE void count_list(bool may_overflow, const probe_entries *probes, size_t probe, size_t end,
                       slot_counts *counts, const uint32_t *slot_offsets, nq_tile tile) {
    adder adders[VECTORS];
    // A list of odd length starts with its first probe. A branch on that would mispredict, so a
    // list of even length looks up probe 0 and masks it out.
    uint64_t odd_length = (end - probe) % 2;
    UNROLLED
    for (size_t v = 0; v < probes->vectors; v++)
        adders[v] = (adder){.odd = survivors_of(probes, probe & -odd_length, v) & -odd_length};
    probe += odd_length;
    do {
        for (size_t run_end = may_overflow ? nq_min(end, probe + MAX_RUN) : end; probe < run_end;
             probe += 2) {
            UNROLLED
            for (size_t v = 0; v < probes->vectors; v++)
                add_bit_counts(adders[v].carries,
                               add_with_carry(&adders[v].odd, survivors_of(probes, probe, v),
                                              survivors_of(probes, probe + 1, v)));
        }
        if (!may_overflow)
            break;
        keep_few_carries(probes->vectors, adders, slot_offsets, tile);
    } while (probe < end);
    UNROLLED
    for (size_t v = 0; v < probes->vectors; v++) {
        vector *sums = adders[v].carries;
        UNROLLED
        for (size_t part = 0; part < SLOTS_PER_BYTE; part++)
            sums[part] += sums[part];
        add_bit_counts(sums, adders[v].odd);
        UNROLLED
        for (size_t part = 0; part < SLOTS_PER_BYTE; part++)
            counts->parts[part][v] = sums[part];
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
    for (size_t part = 0; part < SLOTS_PER_BYTE; part++)
        for (size_t v = 0; v < vectors; v++) {
            vector rows[LISTS_AT_ONCE];
            UNROLLED
            for (size_t list = 0; list < LISTS_AT_ONCE; list++)
                rows[list] = counts[list].parts[part][v];
            transpose_bytes(rows);
            const uint32_t *offsets = slot_offsets + SLOTS_PER_BYTE * v * NQ_WIDTH + part;
            UNROLLED
            for (size_t i = 0; i < 16; i++) {
                UNROLLED
                for (size_t square = 0; square < NQ_WIDTH; square += 16)
                    add_to_cells((const uint8_t *)&rows[i] + square, tile,
                                 offsets[SLOTS_PER_BYTE * (square + i)]);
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

INLINE void count_lists(size_t groups, size_t vectors, const nq_table *table,
                        const nq_selection *selection, const uint32_t *slot_offsets, nq_tile tile) {
    const probe_entries probes = {
        groups, vectors, table->entries, {selection->code_words[0], selection->code_words[1]}};
    const uint32_t *starts = selection->starts;
    for (size_t first = 0; first < selection->lists;
         first += LISTS_AT_ONCE, starts += LISTS_AT_ONCE) {
        slot_counts counts[LISTS_AT_ONCE];
        for (size_t list = 0, probe = starts[0]; list < LISTS_AT_ONCE; list++) {
            size_t end = starts[list + 1];
            nq_tile cell = nq_tile_from(tile, first + list);
            if (__builtin_expect((end - probe) * NQ_SLOT_LANES <= UINT8_MAX, true))
                count_list(false, &probes, probe, end, &counts[list], slot_offsets, cell);
            else
                count_list(true, &probes, probe, end, &counts[list], slot_offsets, cell);
            probe = end;
        }
        add_to_tile(vectors, counts, slot_offsets, nq_tile_from(tile, first));
    }
}

INLINE void count_vectors(size_t vectors, const nq_table *table, const nq_selection *probes,
                          const uint32_t *slot_offsets, nq_tile tile) {
    if (table->groups == 4)
        count_lists(4, vectors, table, probes, slot_offsets, tile);
    else if (table->groups == 3)
        count_lists(3, vectors, table, probes, slot_offsets, tile);
    else if (table->groups == 2)
        count_lists(2, vectors, table, probes, slot_offsets, tile);
    else
        count_lists(1, vectors, table, probes, slot_offsets, tile);
}

static void count_survivors(const nq_table *table, const nq_selection *probes,
                            const uint32_t *slot_offsets, nq_tile tile) {
    if (table->width == NQ_WIDTH)
        count_vectors(1, table, probes, slot_offsets, tile);
    else
        count_vectors(VECTORS, table, probes, slot_offsets, tile);
}
