// Keeps the store and the running job in step: saves what has been counted, and chooses the job to
// run. Replies are made from what is stored, so a client never sees what a crash could undo.
//
// Calls come from one thread, unless they say otherwise.
#pragma once

#include "jobs/running_job.h"

typedef struct {
    job_store store;
    foreman foreman;
    const nq_budget *budget;

    int64_t running_number; // of the job that was chosen; 0 for none
    bool is_loaded;         // the foreman has it
    job_changes unsaved;    // kept while the store refuses them
    double saved_at;
    char trouble[SQL_ERROR_SIZE]; // why it is paused; empty if it is not
    atomic_bool paused;
    _Atomic double due_at;

    pthread_mutex_t list_lock; // other threads read `list` under it
    job_list list;
} keeper;

// Any thread may ask.
bool keeper_is_due(const keeper *self);
// Saves the running job, and goes on to another if it has ended or a smaller one waits.
// Call it when it is due, and after each change to the list of jobs.
void keeper_step(keeper *self);
// Reads `list` afresh.
bool keeper_refresh(keeper *self);
bool keeper_delete(keeper *self, const job *doomed);
job_pulse keeper_pulse(keeper *self, const job *listed);
// For the end: what cannot be saved then is counted again.
void keeper_save(keeper *self);
void keeper_close(keeper *self); // saves first
