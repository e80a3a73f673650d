// Counts units as background work on a pool: for a server's own job, and for `nqueens worker`.
#pragma once

#include "pool/pool.h"
#include "units/unit.h"

typedef struct {
    unit_result result; // the source sets its order, and the crew its sum and CPU time
    void *tag;          // the source's own
} assignment;

typedef enum {
    SUPPLY_READY,
    SUPPLY_SOON, // none now, but buffers are worth keeping
    SUPPLY_NONE,
} supply;

// These are called on the pool's threads, several at once, with no lock held.
typedef struct {
    supply (*next)(void *context, assignment *given);
    // Asked before each piece. After false the crew forgets the assignment.
    bool (*is_wanted)(void *context, const assignment *given);
    // After a failure that thread's part of the crew rests until it is woken.
    void (*finish)(void *context, assignment *given, nq_status status);
    void *context;
} crew_source;

typedef struct crew crew;

// NULL without memory. The source must last until the pool has stopped.
crew *crew_start(pool *workers, unsigned threads, nq_kernel kernel, crew_source source,
                 const nq_budget *budget);
// Has it ask for units again. It takes the pool's lock.
void crew_wake(crew *self);
void crew_release(crew *self); // NULL is allowed
