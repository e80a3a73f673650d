// Counts a board a second time in another way, to check the first count.
#pragma once

#include "nqueens.h"

// Like nq_open for NQ_COUNT, but always by the colour split with its other tuning (see plan.h). It
// reads n, `unique`, `queens`, `blocked`, `kernel` and `budget`, which nq_open must have accepted.
// NQ_INVALID if n is above NQ_MAX_COUNT_N, or with `k`.
nq_status nq_recount_open(const nq_query *query, nq_task **task);
