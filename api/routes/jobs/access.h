// Who may use /jobs. A job can hold a machine for years, so it is never open to all.
#pragma once

#include "reply/error.h"

typedef struct {
    const char *token; // NULL if the server has none
    bool listens_on_loopback;
} job_access_rules;

// A request's headers; NULL where absent.
typedef struct {
    const char *authorization, *host, *origin;
} job_caller;

// NULL if the caller may pass.
reply *job_access_refusal(job_access_rules rules, job_caller caller);
