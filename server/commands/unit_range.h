// Work that counts a range of a plan's units, one on each thread. Like a stream, it finishes
// whenever it has sums to give in order, and is then run again; it has an `answer` only if it
// failed.
#pragma once

#include "plan.h"
#include "work/work.h"

typedef struct {
    nq_plan *plan;
    uint32_t first, end; // `end` is one past the last unit
    nq_kernel kernel;
    unsigned threads;
    bool double_check;
} unit_range_query;

// Takes over the plan, even if it returns NULL for lack of memory.
work *unit_range_create(unit_range_query query);

typedef struct {
    uint32_t unit;
    nq_count sum;
    nq_count recount; // with the other tuning; without `double_check`, a copy of `sum`
} unit_sum;

// False if the next unit in order is not done yet.
bool unit_range_next(work *range, unit_sum *next);
// Makes the work ready for the pool again. False if every sum has been given.
bool unit_range_continue(work *range);
