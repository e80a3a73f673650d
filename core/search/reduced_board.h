// A problem with at most 64 open rows, as one mask of columns a row.
//
// It keeps only the rows and columns without a given queen. Diagonals are then no longer shifts of
// a mask, so searches read attacks from a table.
#pragma once

#include "board/problem.h"
#include "search/search.h"

typedef struct {
    unsigned size;
    bool whole;                                         // no queen is given
    uint32_t rows[NQ_MASK_BITS], columns[NQ_MASK_BITS]; // on the board, ascending
    nq_mask allowed[NQ_MASK_BITS];
    nq_mask *table;
    ptrdiff_t origin, row_stride, column_stride;
} nq_grid;

// `grid` must be zeroed. False if memory runs out.
bool nq_grid_create(nq_grid *grid, const nq_problem *problem);
void nq_grid_destroy(nq_grid *grid);

// For each other row, the squares that a queen here attacks.
static inline const nq_mask *nq_attacks(const nq_grid *grid, unsigned row, unsigned column) {
    return grid->table + (grid->origin + row * grid->row_stride + column * grid->column_stride);
}

// Between a solution of the grid and the same solution of the board.
void nq_grid_expand(const nq_grid *grid, const nq_problem *problem, const uint8_t *compact,
                    uint32_t *columns);
void nq_grid_compact(const nq_grid *grid, const uint32_t *columns, uint8_t *compact);
