// Reads which units the broker holds, and withdraws those that are no longer wanted.
#pragma once

#include "cluster/broker.h"

// The workers' consumer, which all servers share.
typedef struct {
    int64_t units_held;
    bool has_idle_worker;
    bool has_units;          // held, or still to be delivered
    uint64_t last_delivered; // a sequence number of the stream
} consumer_state;

// Fails if either consumer is gone.
natsStatus streams_inspect(broker *link, const char *store, consumer_state *seen);

// The subjects of the store's units are in `State.Subjects`, which is NULL if there are none.
natsStatus streams_list_units(broker *link, const char *store, jsStreamInfo **listing);

// Deletes the unit's message if its sequence number is above `kept_through`. A worker that holds
// the unit then stops counting it.
natsStatus streams_withdraw(broker *link, const char *unit_subject, uint64_t kept_through);

// Whether any worker has shown since the last call that it still counts a unit.
bool streams_saw_renewal(broker *link);
