// The rows of the store's three tables.
#pragma once

#include "units/unit.h"

enum {
    JOB_TIME_SIZE = 24,
    MAX_JOBS = 2 * NQ_MAX_COUNT_N, // one for each problem
};

typedef struct {
    int64_t number; // grows with each new job
    char id[JOB_ID_SIZE];
    uint32_t n, plan_version;
    bool unique;
    char created_at[JOB_TIME_SIZE];
    uint32_t units_total, units_done;
    double progress; // only shown: it is worked out anew from the units when the job is loaded
    double elapsed_s, cpu_s;
    bool counted;
    nq_count count;
    char failure[JOB_DETAIL_SIZE]; // empty unless it has failed
} job_row;

static inline bool job_is_unfinished(const job_row *job) {
    return !job->counted && !job->failure[0];
}

typedef struct {
    const char *name;
    uint32_t units;
    bool distrusted; // a recount has shown one of its sums wrong
} worker_row;

// The numbers are stored.
typedef enum { AUDIT_NONE = 0, AUDIT_DUE = 1, AUDIT_PASSED = 2 } audit_state;

typedef struct {
    uint32_t unit;
    nq_count sum;
    const char *worker;
    audit_state audit;
} unit_row;
