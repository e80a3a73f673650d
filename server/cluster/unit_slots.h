// The units that a worker holds, one for each thread: shared by the worker client, which
// talks to the broker, and the unit runner, which counts.
#pragma once

#include <semaphore.h>

#include "units/unit_runner.h"

// The client alone may touch a slot that is free or finished, and its message at any time.
typedef enum {
    SLOT_FREE,
    SLOT_WAITING,
    SLOT_COUNTING,
    SLOT_WITHDRAWN, // the runner has yet to notice, and then frees it
    SLOT_FINISHED,
} slot_state;

typedef struct {
    _Atomic slot_state state;
    unit_result result;
    void *message;     // the client's, like the next two
    uint64_t sequence; // the message's number in the stream
    uint64_t session;  // the last in which that number was known to mean this unit; 0 for none
} unit_slot;

typedef struct {
    unit_slot *slots;
    unsigned count;
    sem_t changes;              // posted when the runner has finished with a slot
    atomic_bool queue_is_empty; // the broker has no units, so the runner may free its buffers
} unit_slots;

bool unit_slots_init(unit_slots *self, unsigned count); // false with errno
void unit_slots_free(unit_slots *self);                 // a zeroed structure is allowed
unit_source unit_slots_source(unit_slots *self);

// Stops the unit. False if it has finished meanwhile.
bool unit_slot_withdraw(unit_slot *held);
// Returns when the runner has finished with a slot, or after `seconds` (below 1).
void unit_slots_wait(unit_slots *self, double seconds);
