// Starting and watching jobs.
#pragma once

#include "operating/inspect.h"

// A board that takes a second or two on a SLOW server, so that a test can act in mid-count; and one
// that never ends.
#define SLOW "--threads", "1", "--kernel", "portable"
enum { MEDIUM_N = SANITIZED ? 16 : 18, ENDLESS_N = 26 };

// Returns the new job's path.
const char *start_job(const test_server *server, int n, bool unique);
const http_reply *delete_job(const test_server *server, const char *path);

// Polls the job until `field` is this JSON, as assert_json takes it, and returns that reply.
const http_reply *await_field(const test_server *server, const char *path, const char *field,
                              const char *expected);
// The same, until `field` is at least `least`.
const http_reply *await_number(const test_server *server, const char *path, const char *field,
                               double least);
// The same, until its `detail` contains `part`.
const http_reply *await_detail(const test_server *server, const char *path, const char *part);
// The job must end with the published count, and its units must add up to that by their rule.
const http_reply *await_count(const test_server *server, const char *path);

// The entry of the job's `workers` with this name, or NULL.
const cJSON *worker_named(const http_reply *job, const char *name);

// Waits until the process uses next to no CPU.
void await_idle(const process *child);
