// Counts the ways to place k queens, the given ones among them, on a board of up to 64 rows.
#pragma once

#include "board/problem.h"

// Takes over `problem`, even if it fails.
nq_status nq_k_count_open(const nq_query *query, nq_problem *problem, nq_task **task);
