// Slices lanes, and makes the table that answers for two rows of a probe with one look-up.
#pragma once

#include "count/kernels/vector.h"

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

typedef struct {
    const vector *slices;
    size_t slice_count, vectors;
} sliced_lanes;

// For each column, the lanes that a queen there spares.
INLINE void tabulate_row(const nq_class_squares *squares, size_t row, sliced_lanes lanes,
                         vector *entries, size_t entry_size) {
    for (size_t column = 0; column < squares->columns; column++, entries += entry_size) {
        const vector *rising = lanes.slices + squares->rising[row][column];
        const vector *falling = lanes.slices + squares->falling[row][column];
        for (size_t v = 0; v < lanes.vectors; v++)
            entries[v] = rising[v * lanes.slice_count] & falling[v * lanes.slice_count];
    }
}

INLINE void tabulate_lanes(const nq_class_squares *squares, sliced_lanes lanes, vector *entries,
                           size_t entry_size) {
    size_t rows = squares->rows, columns = squares->columns, vectors = lanes.vectors;
    for (size_t v = 0; rows == 0 && v < vectors; v++) // the empty placement spares all real lanes
        entries[v] = lanes.slices[(v + 1) * lanes.slice_count - 1];
    for (size_t row = 0; row + 1 < rows; row += 2) {
        vector first[NQ_MAX_LINES * NQ_MAX_PASS], second[NQ_MAX_LINES * NQ_MAX_PASS];
        tabulate_row(squares, row, lanes, first, vectors);
        tabulate_row(squares, row + 1, lanes, second, vectors);
        for (size_t j = 0; j < columns; j++) {
            vector fixed[NQ_MAX_PASS]; // a copy, which the stores below cannot be taken to change
            for (size_t v = 0; v < vectors; v++)
                fixed[v] = second[j * vectors + v];
#pragma GCC unroll 16
            for (size_t i = 0; i < NQ_MAX_LINES; i++) { // GCC unrolls only with a plain condition
                if (i == columns)
                    break;
                for (size_t v = 0; v < vectors; v++)
                    entries[i * entry_size + v] = first[i * vectors + v] & fixed[v];
            }
            entries += columns * entry_size;
        }
    }
    if (rows % 2)
        tabulate_row(squares, rows - 1, lanes, entries, entry_size);
}

static void tabulate(const nq_class_squares *squares, const void *slices, unsigned slice_count,
                     const nq_table *table) {
    vector *entries = table->entries;
    if (table->vectors == 4)
        tabulate_lanes(squares, (sliced_lanes){slices, slice_count, 4}, entries, 4);
    else if (table->vectors == 3)
        tabulate_lanes(squares, (sliced_lanes){slices, slice_count, 3}, entries, 4);
    else if (table->vectors == 2)
        tabulate_lanes(squares, (sliced_lanes){slices, slice_count, 2}, entries, table->entry_size);
    else if (table->entry_size == 1)
        tabulate_lanes(squares, (sliced_lanes){slices, slice_count, 1}, entries, 1);
    else
        tabulate_lanes(squares, (sliced_lanes){slices, slice_count, 1}, entries, table->entry_size);
    if (squares->rows >= 2) // no real probe has two queens in column 0, so code 0 can be padding
        entries[0] = (vector){0};
}
