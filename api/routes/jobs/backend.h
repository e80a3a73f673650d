// What the /jobs routes need from whoever stores and runs the jobs. server/jobs/backend.c
// provides it.
#pragma once

#include "nqueens.h"

typedef enum { JOB_QUEUED, JOB_RUNNING, JOB_DONE, JOB_FAILED } job_state;

// A job as a client sees it.
typedef struct {
    int64_t number; // grows with each new job
    const char *id, *created_at;
    uint32_t n, plan_version;
    bool unique;
    job_state state;
    bool paused;
    const char *detail; // why it has failed or does not advance; may be empty
    uint32_t units_total, units_done;
    double progress, elapsed_s, cpu_s;
    double eta_s;   // negative while unknown
    nq_count count; // once it is done
} job_view;

typedef struct {
    const char *name;
    uint32_t units;
    bool distrusted;
} worker_view;

typedef struct {
    uint32_t unit;
    nq_count sum;
    const char *worker;
    bool audited;
} unit_view;

// A view that is passed to one of these lasts until it returns.
typedef void (*worker_view_visitor)(void *context, const worker_view *worker);
typedef void (*unit_view_visitor)(void *context, const unit_view *unit);

typedef struct job_backend job_backend;

// Each call may wait for the disk. After false or NULL, `error` says why.
struct job_backend {
    // All jobs, the oldest first. The views last until the next call that lists or changes jobs.
    const job_view *(*list)(job_backend *self, size_t *count);
    // Workers come with the most units first, and units by number from `first`.
    bool (*visit_workers)(job_backend *self, const job_view *job, uint32_t most,
                          worker_view_visitor visit, void *context);
    bool (*visit_units)(job_backend *self, const job_view *job, uint64_t first, uint32_t most,
                        unit_view_visitor visit, void *context);
    // Reads `n`, `unique`, `plan_version` and `units_total`.
    bool (*add)(job_backend *self, const job_view *wanted);
    bool (*retry)(job_backend *self, const job_view *failed);
    bool (*remove)(job_backend *self, const job_view *job);
    const char *(*error)(const job_backend *self);
};
