// The units that a worker holds, one for each thread: where its courier and its crew meet.
#pragma once

#include <semaphore.h>

#include "units/unit_runner.h"

// The courier alone may touch a slot that is free or finished, and its message at any time.
typedef enum {
    SLOT_FREE,
    SLOT_WAITING,
    SLOT_COUNTING,
    SLOT_WITHDRAWN, // the crew has yet to notice, and then frees it
    SLOT_FINISHED,
} slot_state;

typedef struct {
    _Atomic slot_state state;
    unit_result result;
    void *message;    // the courier's
    uint64_t session; // in which the message came
    double touched_at;
} slot;

typedef struct {
    slot *slots;
    unsigned count;
    sem_t changes;        // posted when the crew is through with a slot
    atomic_bool is_slack; // the broker has no units, so the crew may free its buffers
} tray;

bool tray_init(tray *self, unsigned count); // false with errno
void tray_free(tray *self);                 // a zeroed tray is allowed
crew_source tray_source(tray *self);

// Stops the unit. False if it has finished meanwhile.
bool tray_withdraw(slot *held);
// Returns when the crew is through with a slot, or after `seconds` (below 1).
void tray_await(tray *self, double seconds);
