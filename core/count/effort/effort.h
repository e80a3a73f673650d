// What every pausable part of the counter is handed: time to spend, memory, and a place for errors.
//
// A function that takes an effort returns true when its job is finished. False means that the time
// ran out, and the same call goes on later; or that it failed, and `status` says why.
#pragma once

#include "allocate.h"

// A tick is about a clock cycle of the AVX2 kernel. Work is charged by counting, not by a clock.
enum { NQ_TICKS_PER_STEP = 3000 };

typedef struct {
    int64_t ticks;
    const nq_budget *budget;
    nq_status status;
} nq_effort;

static inline void nq_spend(nq_effort *effort, size_t ticks) {
    effort->ticks -= (int64_t)ticks;
}

static inline bool nq_exhausted(const nq_effort *effort) {
    return effort->ticks <= 0;
}

static inline size_t nq_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t nq_max(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t nq_divide_up(size_t amount, size_t divisor) {
    return (amount + divisor - 1) / divisor;
}

// A block that grows with the data and is reused from one list to the next.
typedef struct {
    void *items;
    size_t bytes;
} nq_array;

// Makes room for `count` items, keeping the contents and zeroing what is new.
static inline bool nq_array_fit(nq_array *array, size_t count, size_t size, nq_effort *effort) {
    size_t needed = count * size;
    if (array->items && needed <= array->bytes)
        return true;
    size_t bytes = needed + (array->items ? needed / 4 : 0);
    void *items = nq_reallocate(effort->budget, array->items, bytes, 1);
    if (!items) {
        effort->status = NQ_NO_MEMORY;
        return false;
    }
    nq_spend(effort, nq_min(bytes / 2, 300000)); // page faults, which are spread over its use
    *array = (nq_array){items, bytes};
    return true;
}

// The same for contents that are no longer needed, which saves copying them.
static inline bool nq_array_renew(nq_array *array, size_t count, size_t size, nq_effort *effort) {
    if (array->items && count * size > array->bytes) {
        nq_free(array->items);
        *array = (nq_array){0};
        count += count / 4;
    }
    return nq_array_fit(array, count, size, effort);
}
