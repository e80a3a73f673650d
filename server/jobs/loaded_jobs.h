// The unfinished jobs in memory, shared by the threads that count, dispatch and save their units.
//
// Only one of them runs, which means that it issues units. The others still accept results, so a
// unit that was in progress when its job gave way is not lost.
//
// The lock is held only for work in memory, so nobody waits here for a disk or a network.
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

// What is measured while a job runs. It starts from zero whenever another job begins to run.
typedef struct {
    eta_estimator eta;
    double lacked_memory_at;
    // A distrusted worker whose result came after the last sum from any other worker; or "".
    char distrusted[WORKER_NAME_SIZE];
    double distrusted_since;
} run_state;

typedef struct {
    const options *options;
    const char *store_id;
    unit_dispatcher *dispatcher; // NULL without a cluster
    unit_runner *runner;
    atomic_bool has_ended; // some job has ended, and waits to be saved
    _Atomic uint64_t result_counts[RESULT_KINDS];

    pthread_mutex_t lock;
    unit_table *tables[MAX_JOBS];
    size_t count;
    unit_table *running; // one of them, or NULL
    bool paused;
    double clock_at;
    run_state run;
} loaded_jobs;

// With a dispatcher, the pool only audits. False without memory.
bool loaded_jobs_start(loaded_jobs *self, const options *chosen, const char *store_id,
                       unit_dispatcher *dispatcher, pool *main_pool, const nq_budget *budget);
// The pool must have stopped. A zeroed structure is allowed.
void loaded_jobs_free(loaded_jobs *self);
unit_feed loaded_jobs_feed(loaded_jobs *self);

// ---- For the job scheduler's thread, which names jobs by their numbers ----

bool loaded_jobs_has(const loaded_jobs *self, int64_t number);
void loaded_jobs_add(loaded_jobs *self, unit_table *table); // takes it over
void loaded_jobs_remove(loaded_jobs *self, int64_t number); // if it is loaded
void loaded_jobs_run(loaded_jobs *self, int64_t number);    // none runs if that one is not loaded
// While paused, no units are issued. This also wakes threads that lacked memory, so call it often.
void loaded_jobs_pause(loaded_jobs *self, bool paused);
// The job must be loaded. False without memory.
bool loaded_jobs_take_changes(loaded_jobs *self, int64_t number, job_changes *changes);
// Of an unfinished job, loaded or not.
live_status loaded_jobs_status(loaded_jobs *self, int64_t number);
