// Runs tasks as a server would, and makes problems for them.
#pragma once

#include "support/naive.h"
#include "support/testing.h"

#include <stdlib.h>

typedef struct {
    nq_status status; // of nq_open, or else of the task
    nq_progress progress;
    solution_list solutions;
    double longest_run; // in steps
} answer;

// Keeps up to three pieces out at once, and checks the promises of each state on the way.
// It stops early once `step_limit` steps are done, unless that is 0.
answer run_task(const nq_query *query, unsigned steps, double step_limit);
// The same for a task that is open already, which it closes.
answer run_open_task(nq_task *task, uint32_t n, unsigned steps, double step_limit);
// Finishes an open task on four threads, and closes it.
answer run_on_threads(nq_task *task, uint32_t n);

static inline answer solve(const nq_query *query) {
    return run_task(query, 1000, 0);
}

// Checks that `query` gives these `count` solutions of `all` from `first` on, and frees them.
nq_progress assert_lists(const nq_query *query, unsigned steps, const solution_list *all,
                         size_t first, size_t count);

// A solution for any n above 3, by the classical staircase construction.
uint32_t *staircase(uint32_t n);

// A problem that `solution` solves: it gives all but `open_rows` of its queens, and blocks each
// other square of the open rows and columns with the given chance.
nq_query planted_problem(uint64_t *random, uint32_t n, const uint32_t *solution, uint32_t open_rows,
                         uint32_t blocked_percent);

// A small board with a few queens that do not conflict, and blocked squares with repeats.
nq_query random_problem(uint64_t *random, uint32_t n);

void free_problem(nq_query *query);

bool squares_attack(nq_square first, nq_square second);

typedef struct {
    size_t calls, refused_call; // counting from 1
    size_t held, peak;
} budget_log;

nq_budget logged_budget(budget_log *usage);

// Runs `work` many times, each time refusing a later allocation: it must fail, and hold no memory.
void assert_each_refusal_is_clean(nq_status (*work)(const nq_budget *budget));
