// A unit to be counted, and what came of it: between threads, and between machines.
#pragma once

#include "routes/jobs/job_reply.h"

// The name under which the server's own threads count. No worker may have it.
#define SERVER_NAME "server"

enum { MAX_UNIT_FAILURES = 5 };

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
