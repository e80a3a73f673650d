// Allocation that is charged to a budget. A NULL budget has no cap.
#pragma once

#include "nqueens.h"

// `count` zeroed items, aligned for any vector; NULL on overflow, refusal or failure.
// The block remembers its budget and size.
void *nq_allocate(const nq_budget *budget, size_t count, size_t size);

// Moves `block` (which may be NULL) to a new block of `count` items, zeroing what is new.
// On failure it returns NULL and leaves `block` as it was.
void *nq_reallocate(const nq_budget *budget, void *block, size_t count, size_t size);

void nq_free(void *block);

// For memory that comes from elsewhere.
bool nq_reserve(const nq_budget *budget, size_t bytes);
void nq_release(const nq_budget *budget, size_t bytes);
