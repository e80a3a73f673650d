// Slices a leaf's lanes, makes the table that answers for a group of a probe's rows with one
// look-up, and lets a probe meet the lanes.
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

// Below, an entry is `vectors` vectors long, and entries lie `stride` vectors apart. Both are
// constants.

// For each column, the lanes that survive a queen there.
INLINE void tabulate_row(size_t vectors, size_t stride, const nq_class_squares *squares, size_t row,
                         const vector *slices, vector *entries) {
    for (size_t column = 0, end = squares->columns; column < end; column++) {
        const vector *rising = slices + squares->rising[row][column] * vectors;
        const vector *falling = slices + squares->falling[row][column] * vectors;
        UNROLLED
        for (size_t v = 0; v < vectors; v++)
            entries[column * stride + v] = rising[v] & falling[v];
    }
}

// Copies a row's entries, with only the lanes that are in both `second` and `third`. For a pair of
// rows, those two are the same.
INLINE void narrow_row(size_t vectors, size_t stride, const vector *row, size_t columns,
                       const vector *second, const vector *third, vector *entries) {
    vector both[VECTORS]; // a copy, which the stores below cannot be taken to change
    UNROLLED
    for (size_t v = 0; v < vectors; v++)
        both[v] = second[v] & third[v];
    UNROLLED
    for (size_t i = 0; i < NQ_MAX_LINES; i++) { // GCC unrolls only with a plain condition
        if (i == columns)
            break;
        UNROLLED
        for (size_t v = 0; v < vectors; v++)
            entries[i * stride + v] = row[i * vectors + v] & both[v];
    }
}

// Whether queens can stand in column j of this row and in column k of the next. If not, no probe
// names their entries, which are left unwritten.
INLINE bool can_coexist(const nq_class_squares *squares, size_t row, size_t j, size_t k) {
    return squares->allowed[row] >> j & squares->allowed[row + 1] >> k & 1 && j != k &&
           squares->rising[row][j] != squares->rising[row + 1][k] &&
           squares->falling[row][j] != squares->falling[row + 1][k];
}

INLINE void tabulate_vectors(size_t vectors, size_t stride, const nq_class_squares *squares,
                             const vector *slices, unsigned slice_count, vector *entries) {
    size_t rows = squares->rows, columns = squares->columns, row = 0;
    vector first[NQ_MAX_LINES * VECTORS], second[NQ_MAX_LINES * VECTORS],
        third[NQ_MAX_LINES * VECTORS];
    for (size_t v = 0; rows == 0 && v < vectors; v++) // all real lanes survive the empty placement
        entries[v] = slices[(slice_count - 1) * vectors + v];
    for (; row < (size_t)3 * squares->triples; row += 3) {
        tabulate_row(vectors, vectors, squares, row, slices, first);
        tabulate_row(vectors, vectors, squares, row + 1, slices, second);
        tabulate_row(vectors, vectors, squares, row + 2, slices, third);
        for (size_t k = 0; k < columns; k++)
            for (size_t j = 0; j < columns; j++, entries += columns * stride)
                if (can_coexist(squares, row + 1, j, k))
                    narrow_row(vectors, stride, first, columns, second + j * vectors,
                               third + k * vectors, entries);
    }
    for (; row + 1 < rows; row += 2) {
        tabulate_row(vectors, vectors, squares, row, slices, first);
        tabulate_row(vectors, vectors, squares, row + 1, slices, second);
        for (size_t j = 0; j < columns; j++, entries += columns * stride)
            narrow_row(vectors, stride, first, columns, second + j * vectors, second + j * vectors,
                       entries);
    }
    if (row < rows)
        tabulate_row(vectors, stride, squares, row, slices, entries);
}

static void tabulate(const nq_class_squares *squares, const void *slices, unsigned slice_count,
                     const nq_table *table) {
    if (table->stride == NQ_WIDTH)
        tabulate_vectors(1, 1, squares, slices, slice_count, table->entries);
    else if (table->width == NQ_WIDTH)
        tabulate_vectors(1, VECTORS, squares, slices, slice_count, table->entries);
    else
        tabulate_vectors(VECTORS, VECTORS, squares, slices, slice_count, table->entries);
}

// Some probes, ready to meet a leaf.
typedef struct {
    size_t groups, vectors;
    const char *table;
    // For each two groups, a word for each probe, with the offsets of its two entries.
    const uint32_t *offsets[NQ_MAX_CLASS_SIZE / 4];
} probe_entries;

_Static_assert((2 * NQ_MAX_LINES + 1) * NQ_MAX_LINES * NQ_MAX_LINES * NQ_LEAF_BYTES /
                       NQ_OFFSET_UNIT <=
                   UINT16_MAX,
               "an offset in the largest table, of two triples and a pair, fits half a word");

// Here a probe meets a vector: the lanes that survive all of its queens.
INLINE vector survivors_of(const probe_entries *probes, size_t probe, size_t v) {
    vector alive = ~(vector){0};
    UNROLLED
    for (size_t group = 0; group < probes->groups; group++) {
        uint32_t word = probes->offsets[group / 2][probe];
        size_t offset = group % 2 ? word >> 16 : word & UINT16_MAX;
        alive &= ((const vector *)(probes->table + NQ_OFFSET_UNIT * offset))[v];
    }
    return alive;
}
