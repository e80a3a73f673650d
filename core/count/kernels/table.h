// Slices a leaf's lanes, makes the table that answers for two rows of a probe with one look-up, and
// lets a probe meet the lanes.
#pragma once

#include "count/kernels/vector.h"

// Transposes a 64-by-64 bit matrix in every word position, by swapping ever smaller squares.
static void slice(nq_diagonals *lanes, size_t width, unsigned slice_count, void *slices) {
    vector *matrix = (vector *)lanes, *out = slices;
    size_t vectors = width / NQ_WIDTH, end = slice_count * vectors;
    uint64_t low_halves = UINT32_MAX;
    for (size_t side = 32; side; side /= 2, low_halves ^= low_halves << side)
        for (size_t start = 0, apart = side * vectors; start < end; start += 2 * apart)
            for (size_t i = start; i < start + apart; i++) {
                vector differences = (matrix[i] >> side ^ matrix[i + apart]) & low_halves;
                matrix[i] ^= differences << side;
                matrix[i + apart] ^= differences;
            }
    for (size_t i = 0; i < end; i++)
        out[i] = ~matrix[i];
}

// For each column, the lanes that survive a queen there.
INLINE void tabulate_row(size_t vectors, const nq_class_squares *squares, size_t row,
                         const vector *slices, vector *entries) {
    for (size_t column = 0, end = squares->columns; column < end; column++) {
        const vector *rising = slices + squares->rising[row][column] * vectors;
        const vector *falling = slices + squares->falling[row][column] * vectors;
        UNROLLED
        for (size_t v = 0; v < vectors; v++)
            *entries++ = rising[v] & falling[v];
    }
}

INLINE void tabulate_vectors(size_t vectors, const nq_class_squares *squares, const vector *slices,
                             unsigned slice_count, vector *entries) {
    size_t rows = squares->rows, columns = squares->columns;
    for (size_t v = 0; rows == 0 && v < vectors; v++) // all real lanes survive the empty placement
        entries[v] = slices[(slice_count - 1) * vectors + v];
    for (size_t row = 0; row + 1 < rows; row += 2) {
        vector first[NQ_MAX_LINES * VECTORS], second[NQ_MAX_LINES * VECTORS];
        tabulate_row(vectors, squares, row, slices, first);
        tabulate_row(vectors, squares, row + 1, slices, second);
        for (size_t j = 0; j < columns; j++, entries += columns * vectors) {
            vector fixed[VECTORS]; // a copy, which the stores below cannot be taken to change
            UNROLLED
            for (size_t v = 0; v < vectors; v++)
                fixed[v] = second[j * vectors + v];
            UNROLLED
            for (size_t i = 0; i < NQ_MAX_LINES; i++) { // GCC unrolls only with a plain condition
                if (i == columns)
                    break;
                UNROLLED
                for (size_t v = 0; v < vectors; v++)
                    entries[i * vectors + v] = first[i * vectors + v] & fixed[v];
            }
        }
    }
    if (rows % 2)
        tabulate_row(vectors, squares, rows - 1, slices, entries);
}

static void tabulate(const nq_class_squares *squares, const void *slices, unsigned slice_count,
                     const nq_table *table) {
    if (table->width == NQ_WIDTH)
        tabulate_vectors(1, squares, slices, slice_count, table->entries);
    else
        tabulate_vectors(VECTORS, squares, slices, slice_count, table->entries);
}

// Some probes, ready to meet a leaf: for each, where its entries lie in the table. That is in units
// of 8 bytes, which an address can scale for nothing.
typedef struct {
    size_t row_pairs, vectors;
    const char *table;
    // For each of the two codes, an array for its even bytes and one for its odd bytes. A probe has
    // a word in each, with two 16-bit offsets. Vectors can work them out in that order.
    uint32_t *offsets[2][2];
} probe_entries;

_Static_assert((7 * NQ_MAX_LINES * NQ_MAX_LINES + UINT8_MAX) * (NQ_LEAF_BYTES / 8) <= UINT16_MAX,
               "any offset of two codes fits its half of a word");

// For the probes from `first` to `end`, which then count from 0. It may go a vector beyond them.
INLINE void locate_entries(const probe_entries *probes, const nq_table *table,
                           const nq_selection *from, size_t first, size_t end) {
    UNROLLED
    for (uint32_t c = 0; (size_t)4 * c < probes->row_pairs; c++) {
        const uint32_t *codes = from->codes[c] + first, next_pair = table->entries_per_pair;
        const uint32_t pair_starts = (4 * c | (4 * c + 2) << 16) * next_pair;
        for (size_t i = 0; i <= end - first; i += ITEMS) {
            items code = *(const items *)(codes + i);
            items even = (code & 0x00ff00ff) + pair_starts;
            items odd = (code >> 8 & 0x00ff00ff) + (pair_starts + 0x10001 * next_pair);
            *(items *)(probes->offsets[c][0] + i) =
                even * (uint32_t)(probes->vectors * NQ_WIDTH / 8);
            *(items *)(probes->offsets[c][1] + i) =
                odd * (uint32_t)(probes->vectors * NQ_WIDTH / 8);
        }
    }
}

// Here a probe meets a vector: the lanes that survive all of its queens, two queens a look-up.
INLINE vector survivors_of(const probe_entries *probes, size_t probe, size_t v) {
    vector alive = ~(vector){0};
    UNROLLED
    for (size_t pair = 0; pair < probes->row_pairs; pair++) {
        uint32_t word = probes->offsets[pair / 4][pair % 2][probe];
        size_t offset = pair / 2 % 2 ? word >> 16 : word & UINT16_MAX;
        alive &= ((const vector *)(probes->table + 8 * offset))[v];
    }
    return alive;
}
