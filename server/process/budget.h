// The memory budget behind --memory. A budget may be a capped share of another.
#pragma once

#include <stdatomic.h>

#include "nqueens.h"

typedef struct {
    nq_budget hooks; // what allocators are given; they call back into this budget
    const nq_budget *parent;
    size_t limit;
    atomic_size_t used;
} budget;

// `self` must stay where it is. `parent` may be NULL.
void budget_init(budget *self, size_t limit, const nq_budget *parent);

// A request that wants no more than this is sure to get it from an otherwise idle server.
size_t budget_largest_request(const budget *self);
