// Plain backtracking, one step at a time, for people who want to watch it.
#pragma once

#include "nqueens.h"

enum { NQ_MAX_TRACE_N = 16 };

typedef enum { NQ_PLACE, NQ_REJECT, NQ_REMOVE, NQ_SOLUTION } nq_trace_action;

// The step last taken, which is all the state there is. Start from {.n = n}.
typedef struct {
    uint32_t n;
    bool started;
    nq_trace_action action;
    uint32_t row;                     // n - 1 for a solution
    uint32_t columns[NQ_MAX_TRACE_N]; // of the queens above `row`, and the step's own at [row]
} nq_trace;

// Takes the next step. False at the end, where it leaves the trace as it was.
bool nq_trace_next(nq_trace *trace);

// Whether backtracking passes through this step: the check for a trace that came from outside.
bool nq_trace_is_valid(const nq_trace *trace);
