// Durable jobs, as the rest of the server sees them.
//
// The store has a pool of its own with one thread, the desk. So a slow disk delays nothing but
// /jobs, a full queue of solving does not delay /jobs, and its requests have deadlines like others.
#pragma once

#include "pool/pool.h"
#include "process/options.h"
#include "work/question.h"

typedef struct jobs jobs;

enum { START_ERROR_SIZE = 512 };

typedef enum {
    ERRAND_START,
    ERRAND_LIST,
    ERRAND_SHOW,
    ERRAND_DELETE,
    ERRAND_LIST_UNITS,
} errand_kind;

// NULL, with the reason in `error`, if the server must not start. If only the default store cannot
// be used it succeeds, and every errand is refused.
jobs *jobs_open(const options *chosen, pool *workers, const nq_budget *memory,
                char error[START_ERROR_SIZE]);

// NULL if there is a store.
reply *jobs_refusal(const jobs *self);
// Work that must be run on jobs_desk. Takes over `request`. NULL without memory.
work *jobs_errand(jobs *self, errand_kind kind, span id, request_text *request);
pool *jobs_desk(const jobs *self);

// An api_settings `find_stored_count`, whose context is the jobs.
bool jobs_recall(void *context, uint32_t n, bool unique, known_count *known);
void jobs_write_metrics(jobs *self, buffer *out);

// Call it often.
void jobs_sweep(jobs *self);

// Dismisses the errands, saves and closes the store. It gives up on a disk or a broker that stalls,
// and then jobs_free ends the process. The pool of workers must have stopped.
void jobs_stop(jobs *self);
void jobs_free(jobs *self); // stops first; NULL is allowed
