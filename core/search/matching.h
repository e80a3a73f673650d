// Tests whether every open row can have a column of its own, ignoring the open rows' diagonals.
//
// A search needs exponential time to see that 20 rows cannot share 19 columns, as behind a large
// blocked rectangle. A bipartite matching sees it at once, on a board of any size.
#pragma once

#include "board/problem.h"
#include "search/pausing.h"

typedef struct {
    const nq_problem *problem;
    // Each open row and each open column once. The first `matched` pairs are allowed squares.
    nq_square *pairs;
    uint32_t matched;
    // A breadth-first search finds a column for the row of pair `matched`. It moves the pairs that
    // it reaches to just below that one, so they run from `reached` to `matched`.
    uint32_t reached;
    uint32_t *parents; // for each of them, the pair whose row can take its column
    uint32_t scanning; // the pair whose row is being tried against all columns
    uint32_t cursor;   // the pairs below this have not been tried with it
} nq_matching;

// `matching` must be zeroed. False if memory runs out.
bool nq_matching_create(nq_matching *matching, const nq_problem *problem);
void nq_matching_destroy(nq_matching *matching);

// Call it once `pairs` is filled.
void nq_matching_start(nq_matching *matching, uint32_t matched);

// NQ_FOUND if every row has a column. NQ_ENDED if not, which proves that there is no solution.
nq_outcome nq_matching_run(nq_matching *matching, nq_nanos *time_left);
