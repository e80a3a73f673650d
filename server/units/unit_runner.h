// Counts units as background work on a pool: for a server's own job, and for `nqueens worker`.
#pragma once

#include "pool/pool.h"
#include "units/unit.h"

typedef struct {
    unit_result result; // the source sets its order, and the runner its sum and CPU time
    void *tag;          // the source's own
} unit_assignment;

typedef enum {
    SUPPLY_READY,
    SUPPLY_SOON, // none now, but buffers are worth keeping
    SUPPLY_NONE,
} unit_supply;

// These are called on the pool's threads, several at once, with no lock held.
typedef struct {
    unit_supply (*next)(void *context, unit_assignment *given);
    // Asked before each piece. After false the runner forgets the assignment.
    bool (*is_wanted)(void *context, const unit_assignment *given);
    // After a failure, that slot asks for no unit until the next unit_runner_wake.
    void (*finish)(void *context, unit_assignment *given, nq_status status);
    void *context;
} unit_source;

typedef struct unit_runner unit_runner;

// NULL without memory. The source must last until the pool has stopped.
unit_runner *unit_runner_start(pool *main_pool, unsigned threads, nq_kernel kernel,
                               unit_source source, const nq_budget *budget);
// Makes it ask for units again. It takes the pool's lock.
void unit_runner_wake(unit_runner *self);
void unit_runner_release(unit_runner *self); // NULL is allowed
