// The order to count one unit of a job, and its result. Both pass between threads and machines.
#pragma once

#include "nqueens.h"
#include "text/quote.h"

// The name under which the server's own threads count. No worker may have it.
#define SERVER_NAME "server"

enum {
    JOB_ID_SIZE = 17, // 16 hexadecimal digits; a store's id is the same
    JOB_DETAIL_SIZE = 400,
    WORKER_NAME_SIZE = 65,
    START_ERROR_SIZE = 512, // for the reason why a server or a worker cannot start
    MAX_UNIT_FAILURES = 5,
};

bool is_job_id(const char *text);
// Letters, digits, `.`, `-` and `_`, so that a name needs no escaping anywhere.
bool is_worker_name(const char *name);

typedef struct {
    char store[JOB_ID_SIZE], job[JOB_ID_SIZE];
    uint32_t plan_version, n;
    bool unique;
    uint32_t unit;
} unit_order;

typedef struct {
    unit_order order;
    char worker[WORKER_NAME_SIZE];
    unsigned failures; // attempts that gave no sum; if 0, there is one
    quoted reason;     // of the failures
    nq_count sum;
    double cpu_s;
} unit_result;
