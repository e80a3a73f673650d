// Local search for one solution of a board with many open rows.
#pragma once

#include "board/problem.h"
#include "search/matching.h"

typedef struct {
    const nq_problem *problem;
    // Each open row and each open column once. The first `placed` slots are queens that do not
    // attack each other; the rest pair the waiting rows with the free columns in no order.
    nq_square *slots;
    uint32_t placed;
    nq_lines held; // by those queens
    uint32_t lines_listed, rows_listed, columns_listed;
    uint64_t random;
    uint32_t most_placed, moves_since; // the most queens so far, and the moves since then
    // The waiting line that looks for a square among all slots, and how far it has come.
    bool by_column;
    uint32_t cursor, scanned;
    enum { NQ_NOT_MATCHED, NQ_MATCHING, NQ_MATCHED } matching_stage;
    nq_matching matching;
} nq_local_search;

// `search` must be zeroed. False if memory runs out.
bool nq_local_create(nq_local_search *search, const nq_problem *problem, uint64_t seed);
void nq_local_destroy(nq_local_search *search);

// NQ_FOUND when every slot is a queen. NQ_ENDED if the rows cannot each have a column of their own.
// On any other board without a solution it goes on for ever.
nq_outcome nq_local_run(nq_local_search *search, nq_nanos *time_left);
