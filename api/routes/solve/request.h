// What /solve is asked, beyond the problem itself.
#pragma once

#include "request/problem.h"
#include "work/question.h"

typedef enum { MODE_COUNT, MODE_LIST, MODE_ALL, MODE_FIRST, MODE_ONE } solve_mode;

typedef struct {
    solve_mode mode;
    nq_algorithm algorithm;
    page wanted; // zero outside MODE_LIST
    uint32_t seed;
    double timeout_s;
    bool repeatable; // an earlier answer to the same request will do
    bool shareable;  // repeatable, and its key is short enough for the pool and the cache
} solve_request;

extern const char *const solve_mode_names[], *const algorithm_names[];

solve_request solve_request_read(parameters *given, const problem_spec *problem,
                                 const api_settings *settings);

// Writes bytes that are equal only for requests whose replies are.
void solve_request_key(const solve_request *request, const problem_spec *problem, buffer *key);

// What to try if the request is too expensive.
const char *solve_request_hint(const solve_request *request, const problem_spec *problem);
