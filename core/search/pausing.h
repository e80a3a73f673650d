// How a search pauses: it is given `time_left`, subtracts the cost of what it does, and returns
// NQ_PAUSED once that is spent. Where it pauses never changes what it finds.
#pragma once

#include <stdint.h>

// Nominal nanoseconds. Each operation has a fixed, measured cost, and no clock is read.
typedef int64_t nq_nanos;
enum { NQ_NANOS_PER_STEP = 1000 };

// Never 0, so that every run makes progress.
static inline nq_nanos nq_nanos_in(unsigned steps) {
    return (nq_nanos)(steps ? steps : 1) * NQ_NANOS_PER_STEP;
}

static inline double nq_steps_in(double nanos) {
    return nanos / NQ_NANOS_PER_STEP;
}

typedef enum { NQ_PAUSED, NQ_FOUND, NQ_ENDED } nq_outcome;
