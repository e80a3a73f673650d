// Counting on many machines, through NATS JetStream. In a build without libnats, without_nats.c
// stands in for this, and creating anything fails with an error that says so.
#pragma once

#include "jobs/running_job.h"

// ---- The server's side: a thread that publishes units and takes in results ----

typedef struct dispatcher dispatcher;

// Checks the options, and connects to nothing yet.
dispatcher *dispatcher_create(const options *chosen, char error[START_ERROR_SIZE]);
bool dispatcher_start(dispatcher *self, foreman *running); // false with errno
bool dispatcher_is_connected(const dispatcher *self);
void dispatcher_stop(dispatcher *self); // may wait for a broker that has stalled
void dispatcher_free(dispatcher *self); // after the stop; NULL is allowed

// ---- A worker's side: a thread that fetches units for a pool and publishes their results ----

typedef struct worker_client worker_client;

// `name` must outlive it.
worker_client *worker_client_start(const options *chosen, const char *name, pool *workers,
                                   char error[START_ERROR_SIZE]);
// Hands back the units in progress and frees it, unless the broker stalls: then it returns false,
// and the process must end. The pool must have stopped.
bool worker_client_stop(worker_client *self);
