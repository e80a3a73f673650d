// The heat map of a board: for each square, the number of solutions with a queen on it.
#pragma once

#include "nqueens.h"

enum { NQ_MAX_HEAT_MAP_N = NQ_MAX_OPEN_ROWS };

// Opens a count that also fills `squares`: n rows of n zeroed counts, which must outlive the task.
// Of `query` it reads n, the given queens, the blocked squares, the kernel and the budget.
nq_status nq_heat_map_open(const nq_query *query, nq_count *squares, nq_task **task);
