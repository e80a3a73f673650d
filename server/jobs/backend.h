// Gives the /jobs routes the store's rows and the jobs' live status, as the views that they show.
#pragma once

#include "jobs/job_scheduler.h"
#include "routes/jobs/backend.h"

typedef struct {
    job_backend base;
    job_scheduler *scheduler;
    // Both are in the order of the scheduler's list.
    job_view views[MAX_JOBS];
    live_status statuses[MAX_JOBS];
} store_backend;

void store_backend_init(store_backend *self, job_scheduler *scheduler);
