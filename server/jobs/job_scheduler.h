// Keeps the store and the jobs in memory in step: saves what has been counted, loads unfinished
// jobs, and chooses the one to run. Replies are made from what is stored, so a client never sees
// what a crash could undo.
//
// Calls come from one thread, unless they say otherwise.
#pragma once

#include "jobs/loaded_jobs.h"

typedef struct {
    job_store store;
    loaded_jobs loaded;
    const nq_budget *budget;

    job_changes unsaved;               // of one job, kept while the store refuses them
    char pause_reason[SQL_ERROR_SIZE]; // why it is paused; empty if it is not
    atomic_bool paused;
    _Atomic double due_at;

    pthread_mutex_t list_lock; // other threads read `list` under it
    job_list list;
} job_scheduler;

// Any thread may ask.
bool job_scheduler_is_due(const job_scheduler *self);
// Saves, loads and chooses.
// Call it when it is due.
void job_scheduler_step(job_scheduler *self);
// Reads `list` afresh.
bool job_scheduler_refresh(job_scheduler *self);
// These change the store, and then take a step.
bool job_scheduler_add(job_scheduler *self, const job_row *wanted);
bool job_scheduler_retry(job_scheduler *self, const job_row *failed);
bool job_scheduler_delete(job_scheduler *self, const job_row *deleted);
live_status job_scheduler_status(job_scheduler *self, const job_row *listed);
// At shutdown. What cannot be saved then is counted again.
void job_scheduler_save(job_scheduler *self);
void job_scheduler_close(job_scheduler *self); // saves first
