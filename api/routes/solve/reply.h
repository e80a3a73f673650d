// Writes the reply of /solve.
#pragma once

#include "routes/solve/request.h"

typedef struct {
    bool count_known, cached;
    nq_count count;
    nq_estimate estimate;           // MODE_ESTIMATE
    bool uniform;                   // MODE_RANDOM: provably so
    uint64_t squares_tried, checks; // of a backtracker
    double elapsed_s, cpu_s;
    char next_cursor[CURSOR_TEXT_SIZE];       // empty on the last page
    size_t solutions_start, solutions_length; // where solve_reply put them in the body
} solve_result;

// Takes over `solutions`, which holds the items of that array.
reply *solve_reply(const solve_request *request, const problem_spec *problem, solve_result *result,
                   buffer *solutions);

// The same reply as `fresh`, which solve_reply made from these arguments, but marked as cached.
reply *solve_reply_again(const solve_request *request, const problem_spec *problem,
                         solve_result result, const reply *fresh, const nq_budget *budget);
