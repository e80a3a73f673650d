// The routes under /jobs: their parameters and their refusals.
#pragma once

#include "request/request.h"
#include "routes/jobs/backend.h"
#include "work/work.h"

typedef enum {
    JOBS_START,      // POST /jobs
    JOBS_LIST,       // GET /jobs
    JOBS_SHOW,       // GET /jobs/{id}
    JOBS_DELETE,     // DELETE /jobs/{id}
    JOBS_LIST_UNITS, // GET /jobs/{id}/units
} job_operation;

// Work that answers one request, and must run on the thread that may use `backend`. Takes over
// `request`, and copies `id`. NULL without memory.
work *job_request_create(job_backend *backend, job_operation operation, span id,
                         request_text *request, const nq_budget *budget);

// The reply to every such request on a server that could not open its store.
reply *refuse_without_store(const char *reason);
