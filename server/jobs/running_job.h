// The one running job, shared by the threads that count it, send it out and save it.
//
// Its lock is held only for work in memory, so nobody waits here for a disk or a network.
#pragma once

#include <pthread.h>

#include "jobs/eta.h"
#include "jobs/unit_table.h"
#include "process/options.h"
#include "units/unit_runner.h"

typedef struct {
    const options *options;
    const char *store_id;
    crew *crew;
    atomic_bool has_ended;                 // the running job has, and waits to be saved
    _Atomic uint64_t entries[ENTRY_KINDS]; // results so far, by what came of them

    pthread_mutex_t lock;
    ledger *running; // NULL if there is none
    bool paused;
    double clock_at, lacked_memory_at;
    pace pace;
    char hindrance[JOB_DETAIL_SIZE]; // from the cluster
} foreman;

// With --nats the pool only audits. False without memory.
bool foreman_start(foreman *self, const options *chosen, const char *store_id, pool *workers,
                   const nq_budget *budget);
// The pool must have stopped. A zeroed foreman is allowed.
void foreman_free(foreman *self);

// ---- For the keeper ----

// Takes over `next`, which may be NULL, and drops the job that ran.
void foreman_run(foreman *self, ledger *next);
// A paused job gives out no units. This also wakes threads that lacked memory, so call it often.
void foreman_pause(foreman *self, bool paused);
bool foreman_take_changes(foreman *self, job_changes *changes);
job_pulse foreman_pulse(foreman *self);

// ---- For the cluster ----

// The running job, as an order with no particular unit; all zero if there is none.
unit_order foreman_job(foreman *self);
// The next unit of that job, unless it has stopped running or `window` units are out.
bool foreman_take_order(foreman *self, uint32_t window, unit_order *order);
void foreman_reconcile(foreman *self, const unit_order *of_job, const bool *queued);
// Any result is safe to give: one that is not for the running job is ignored.
void foreman_enter(foreman *self, const unit_result *result);
// Why the cluster gets nothing done, as a sentence; or "".
void foreman_set_hindrance(foreman *self, const char *sentence);
