// Counts the solutions of a grid by exact cover, as a task with as many pieces as are asked for.
#pragma once

#include "search/reduced_board.h"

// `grid` must outlive the task, which reports no estimate of its own.
nq_status nq_tally_open(const nq_grid *grid, bool unique, const nq_budget *budget, nq_task **task);
