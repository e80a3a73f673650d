// What all paths on one board start from: its free squares, with beliefs that have settled.
#pragma once

#include "board/problem.h"
#include "search/sampling/beliefs.h"

typedef struct {
    const nq_problem *problem;
    nq_square *open_lines;  // the i-th open row and the i-th open column
    uint32_t *line_numbers; // for each diagonal of the board, its number in `beliefs`, or 0
    unsigned rounds;        // of messages so far
    bool has_empty_row;
    nq_beliefs beliefs;
} nq_path_start;

// `start` must be zeroed. False if memory runs out.
bool nq_path_start_create(nq_path_start *start, const nq_problem *problem);
void nq_path_start_destroy(nq_path_start *start);

// True once paths can start. From then on `start` is only read.
bool nq_path_start_prepare(nq_path_start *start, nq_nanos *time_left);
