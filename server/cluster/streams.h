// The streams and consumers on the broker. Servers make them; workers wait for them.
//
// They are kept in memory, because they hold nothing that the store does not: after the broker's
// restart a server makes them again and publishes what it lacks.
#pragma once

#include "cluster/broker.h"

// Makes whatever is missing, and binds to the store's results.
natsStatus streams_prepare(broker *link, const char *store, double redelivery_s);

// Whether the consumers are still there; and if so, what the workers of all servers are doing.
typedef struct {
    int64_t units_held;
    bool has_workers;
    bool has_units; // held, or still to be delivered
} consumer_state;
natsStatus streams_inspect(broker *link, const char *store, consumer_state *seen);

// Marks in `queued` the units of `kept_job` that the broker holds, and withdraws the store's
// others.
natsStatus streams_sync_units(broker *link, const char *store, const char *kept_job, bool *queued);
