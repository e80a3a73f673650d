// Lists the ways to fill the last rows of a whole board, in lexicographic order.
#pragma once

#include "search/cover.h"

enum { NQ_SWEEP_ROWS = 13, NQ_SWEEP_BATCH = 256 };

// The lines that a placement holds as they cross the next row, and the squares that are left there.
typedef struct {
    nq_mask columns, left, right, open;
} nq_sweep_node;

// Placements that reach one row, in order. The spare node lets the inner loop read ahead.
typedef struct {
    unsigned count, next;
    nq_sweep_node nodes[NQ_SWEEP_BATCH + 1];
    uint8_t parents[NQ_SWEEP_BATCH];
} nq_sweep_level;

typedef struct {
    nq_subtree subtree;
    unsigned depth;
    nq_sweep_level levels[NQ_SWEEP_ROWS];
} nq_sweep;

// The subtree has 1 to NQ_SWEEP_ROWS rows, and its masks must stay as they are until the end.
void nq_sweep_start(nq_sweep *sweep, const nq_subtree *subtree);

// On NQ_FOUND it has written the subtree's rows of `columns`.
nq_outcome nq_sweep_next(nq_sweep *sweep, uint8_t *columns, nq_ticks *balance);
