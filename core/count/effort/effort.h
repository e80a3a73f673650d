// What every pausable part of the counter is handed: time to spend, memory, and a place for errors.
//
// A function that takes an effort returns true when its job is finished. False means that the time
// ran out, and the same call goes on later; or that it failed, and `status` says why.
#pragma once

#include "allocate.h"

typedef struct {
    int64_t ticks; // left to spend: work is charged by counting it, not by a clock
    const nq_budget *budget;
    nq_status status;
} nq_effort;

static inline void nq_spend(nq_effort *effort, size_t ticks) {
    effort->ticks -= (int64_t)ticks;
}

static inline bool nq_exhausted(const nq_effort *effort) {
    return effort->ticks <= 0;
}
