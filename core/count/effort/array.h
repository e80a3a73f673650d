// Growable memory that is charged to an effort.
#pragma once

#include "count/effort/effort.h"
#include "count/plan/range.h"

// Page faults are charged at once only up to here, since they are spread over the use of a block.
enum { NQ_MAX_ALLOCATION_TICKS = 300000 };

enum { NQ_LARGE_ARRAY_BYTES = 4 << 20 };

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
    nq_spend(effort, nq_min(bytes / 2, NQ_MAX_ALLOCATION_TICKS));
    *array = (nq_array){items, bytes};
    return true;
}

// The same for contents that are no longer needed, which saves copying them. The few large arrays
// decide a thread's memory, so they get little spare room.
static inline bool nq_array_renew(nq_array *array, size_t count, size_t size, nq_effort *effort) {
    if (array->items && count * size > array->bytes) {
        nq_free(array->items);
        *array = (nq_array){0};
        count += count * size < NQ_LARGE_ARRAY_BYTES ? count / 2 : count / 16;
    }
    return nq_array_fit(array, count, size, effort);
}
