// A job as it is stored, and the replies of /jobs.
#pragma once

#include "request/paging.h"

enum {
    JOB_ID_SIZE = 17, // 16 hexadecimal digits; a store's id is the same
    JOB_TIME_SIZE = 24,
    JOB_DETAIL_SIZE = 400,
    WORKER_NAME_SIZE = 65,
    MAX_UNFINISHED_JOBS = 16,
    MAX_JOBS = 2 * NQ_MAX_COUNT_N, // one for each problem
    MAX_LISTED_WORKERS = 1000,
};

typedef struct {
    int64_t number; // grows with each new job
    char id[JOB_ID_SIZE];
    uint32_t n, plan_version;
    bool unique;
    char created_at[JOB_TIME_SIZE];
    uint32_t units_total, units_done;
    double progress, elapsed_s, cpu_s;
    bool counted;
    nq_count count;
    char failure[JOB_DETAIL_SIZE]; // empty unless it has failed
} job;

bool job_is_unfinished(const job *self);
bool is_job_id(const char *text);

// What is not stored: how the job fares at this moment.
typedef struct {
    bool running, paused;
    double eta_s;                 // negative while unknown
    char detail[JOB_DETAIL_SIZE]; // why it does not advance; may be empty
} job_pulse;

// Letters, digits, `.`, `-` and `_`, so that a name needs no escaping anywhere.
bool is_worker_name(const char *name);

typedef struct {
    const char *name;
    uint32_t units;
    bool distrusted; // a recount has shown one of its sums wrong
} job_worker;

// Stored by number.
typedef enum { AUDIT_NONE = 0, AUDIT_DUE = 1, AUDIT_PASSED = 2 } audit_state;

typedef struct {
    uint32_t unit;
    nq_count sum;
    const char *worker;
    audit_state audit;
} job_unit;

// These append one item to the items of a JSON array.
void job_write_worker(buffer *items, const job_worker *worker);
void job_write_unit(buffer *items, const job_unit *unit);

// These take over the items. `next` is NULL on the last page.
void job_write(buffer *out, const job *self, const job_pulse *pulse, buffer *workers);
reply *job_page_reply(buffer *jobs, const cursor *next);
reply *job_units_reply(const job *self, const char *rule, buffer *units, const cursor *next);

// Reads `limit` and `cursor`: for the units of `owner`, or with NULL for the list of jobs. The
// page's `after` is ready to become the next cursor.
page job_page_read(parameters *given, const job *owner);
