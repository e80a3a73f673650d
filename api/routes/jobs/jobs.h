// The requests to /jobs, as work for the thread that has the store.
#pragma once

#include "jobs/job_scheduler.h"
#include "jobs/jobs.h"

// Takes over `request`, and copies `id`. NULL without memory.
work *errand_create(keeper *books, errand_kind kind, span id, request_text *request,
                    const nq_budget *budget);
