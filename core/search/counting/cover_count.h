// Counts the solutions of a reduced board by exact cover, as a task with as many pieces as are
// asked for.
#pragma once

#include "search/reduced_board.h"

// If `by_square` is not NULL, each solution also adds 1 to it for each of its queens, at
// [row * size + column]. It and `board` must outlive the task, which reports no estimate of its
// own.
nq_status nq_cover_count_open(const nq_reduced_board *board, bool unique, uint64_t *by_square,
                              const nq_budget *budget, nq_task **task);
