// The task that estimates the number of solutions, as the mean weight of many paths.
#pragma once

#include "board/problem.h"

// Takes over `problem`, even if it fails.
nq_status nq_estimate_open(const nq_query *query, nq_problem *problem, nq_task **task);
