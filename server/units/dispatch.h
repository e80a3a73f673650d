// The two interfaces between server/jobs/ and server/cluster/, so that neither includes the other.
#pragma once

#include "units/unit.h"

// What the jobs offer to a dispatcher. Its thread may call these at any time.
typedef struct {
    const char *store_id;
    // The running job, as an order with no particular unit; all zero if there is none.
    unit_order (*running)(void *context);
    // Sets the next unit of that job, unless it has stopped running or `window` units are issued.
    bool (*take_order)(void *context, uint32_t window, unit_order *order);
    // `queued` marks the job's units that are in the broker. Lost ones are then issued again.
    void (*reconcile)(void *context, const unit_order *of_job, const bool *queued);
    // Whether a result for this job, running or queued, would still be used.
    bool (*is_unfinished)(void *context, const char *job_id);
    // Any result is safe to give: one that is not for an unfinished job is ignored.
    void (*add_result)(void *context, const unit_result *result);
    void *context;
} unit_feed;

// Sends a server's units to other machines, and brings their results back.
typedef struct unit_dispatcher unit_dispatcher;
struct unit_dispatcher {
    bool (*start)(unit_dispatcher *self, unit_feed feed); // false with errno
    bool (*is_connected)(const unit_dispatcher *self);
    // Why the cluster gets nothing done, as a sentence; or "". It never waits for the broker.
    void (*wait_reason)(unit_dispatcher *self, char sentence[JOB_DETAIL_SIZE]);
    void (*stop)(unit_dispatcher *self);    // may wait for a broker that has stalled
    void (*destroy)(unit_dispatcher *self); // after the stop
};
