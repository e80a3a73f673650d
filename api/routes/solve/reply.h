// Writes the reply of /solve.
#pragma once

#include "routes/solve/request.h"

typedef struct {
    bool count_known, cached;
    nq_count count;
    double elapsed_s, cpu_s;
    const char *next_cursor; // NULL on the last page
} solve_result;

// Takes over `solutions`, which holds the items of that array.
reply *solve_reply(const solve_request *request, const problem_spec *problem,
                   const solve_result *result, buffer *solutions);

// A copy of such a reply that says it is cached. Its status is not 200 if there was no memory.
reply *solve_reply_cached(const reply *fresh, const nq_budget *budget);
