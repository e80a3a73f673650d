// Lists the ways to fill the last rows of a grid, in lexicographic order.
#pragma once

#include "search/exact_cover.h"

enum { NQ_SWEEP_ROWS = 16, NQ_SWEEP_BATCH = 128 };

typedef uint16_t nq_eight_rows __attribute__((vector_size(16)));

// For each row, its squares among the sweep's columns. A row with a queen keeps only that square.
typedef union {
    uint16_t rows[NQ_SWEEP_ROWS];
    nq_eight_rows halves[2];
} nq_sweep_board;

// Placements that reach one row, in order. The spare one lets the inner loop read ahead.
typedef struct {
    nq_sweep_board *next, *end;
    nq_sweep_board boards[NQ_SWEEP_BATCH + 1];
} nq_sweep_level;

typedef struct {
    unsigned first_row, size, depth;
    uint8_t columns[NQ_SWEEP_ROWS];                       // of the grid
    nq_sweep_board attacks[NQ_SWEEP_ROWS][NQ_SWEEP_ROWS]; // by a queen in that row and column
    nq_sweep_level levels[NQ_SWEEP_ROWS];
} nq_sweep;

// The subtree has 1 to NQ_SWEEP_ROWS rows.
void nq_sweep_start(nq_sweep *sweep, const nq_subtree *subtree, nq_ticks *balance);

// On NQ_FOUND it has written the subtree's rows of `columns`.
nq_outcome nq_sweep_next(nq_sweep *sweep, uint8_t *columns, nq_ticks *balance);
