// Errors as RFC 9457 problems: the one place that maps them to statuses.
#pragma once

#include "reply/reply.h"

#define PROBLEM_TYPE_PREFIX "urn:nqueens:problem:"
#define PROBLEM_CONTENT_TYPE "application/problem+json"

typedef enum {
    PROBLEM_INVALID_PARAMETER,
    PROBLEM_INVALID_BODY,
    PROBLEM_UNAUTHORIZED,
    PROBLEM_FORBIDDEN,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_TOO_LARGE,
    PROBLEM_CONFLICTING_QUEENS,
    PROBLEM_TOO_EXPENSIVE,
    PROBLEM_INTERNAL,
    PROBLEM_OVERLOADED,
    PROBLEM_UNAVAILABLE,
    PROBLEM_TIMED_OUT,
} problem_code;

// The detail says how to mend the request; pass a user's text through quote(). `parameter` may be
// NULL. An `overloaded` problem gets its Retry-After here.
reply *refuse(problem_code code, const char *parameter, const char *detail_format, ...)
    __attribute__((format(printf, 3, 4)));

// For a problem with further fields: add them, then call problem_finish.
json problem_begin(problem_code code, const char *parameter, const char *detail);
reply *problem_finish(problem_code code, json *object);

reply *refuse_while_stopping(void);
reply *refuse_large_reply(void);
reply *refuse_long_work(double estimated_s, double timeout_s, double max_timeout_s,
                        const char *way_out);
// For a failure of the core on a query that was checked.
reply *refuse_for_status(nq_status status);
