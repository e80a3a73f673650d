// The one running job, shared by the threads that count it, send it out and save it.
//
// Its lock is held only for work in memory, so nobody waits here for a disk or a network.
#pragma once

#include <pthread.h>

#include "jobs/eta.h"
#include "jobs/unit_table.h"
#include "process/options.h"
#include "units/dispatch.h"
#include "units/unit_runner.h"

// What the store does not hold: how a job is doing at this moment.
typedef struct {
    bool running, paused;
    double eta_s;                 // negative while unknown
    char detail[JOB_DETAIL_SIZE]; // why it does not advance; may be empty
} live_status;

typedef struct {
    const options *options;
    const char *store_id;
    unit_runner *runner;
    atomic_bool has_ended;                        // the job has ended, and waits to be saved
    _Atomic uint64_t result_counts[RESULT_KINDS]; // results so far, by what came of them

    pthread_mutex_t lock;
    unit_table *table; // NULL if there is none
    bool paused;
    double clock_at, lacked_memory_at;
    eta_estimator eta;
    char wait_reason[JOB_DETAIL_SIZE]; // from the cluster
} running_job;

// With --nats the pool only audits. False without memory.
bool running_job_start(running_job *self, const options *chosen, const char *store_id,
                       pool *main_pool, const nq_budget *budget);
// The pool must have stopped. A zeroed structure is allowed.
void running_job_free(running_job *self);

// ---- For the job scheduler ----

// Takes over `next`, which may be NULL, and drops the job that ran.
void running_job_replace(running_job *self, unit_table *next);
// A paused job gives out no units. This also wakes threads that lacked memory, so call it often.
void running_job_pause(running_job *self, bool paused);
bool running_job_take_changes(running_job *self, job_changes *changes);
live_status running_job_status(running_job *self);

// ---- For the cluster ----

unit_feed running_job_feed(running_job *self);
