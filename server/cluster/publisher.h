// Keeps the running job's units in the broker, for the dispatcher's thread.
//
// It does not remember what it has sent. Instead it asks the broker again and again which units it
// holds, and publishes every unit that has neither a sum nor a message. That recovers from a lost
// message, a unit that a worker has dropped, and a restart of the broker or of the server.
#pragma once

#include "cluster/streams.h"
#include "plan.h"

// The most units that a server keeps in the broker.
enum { MAX_WINDOW = 32768 };

// Start from {.link = ..., .feed = ...}.
typedef struct {
    broker *link;
    unit_feed feed;
    double sync_at;       // when the next sync is due
    double saw_worker_at; // the dispatcher sets this too, when a result arrives

    // As of the last sync.
    unit_order running;
    consumer_state consumer;
    bool queued[NQ_MAX_UNITS]; // the running job's units in the broker
    bool has_queued;
    uint64_t published_after; // those units have higher sequence numbers than this
    bool seemed_skipped;
    const char *worker_wait; // why no worker counts them; NULL if one does
} publisher;

// Compares the broker's units with the jobs, if that is due or another job has begun to run.
natsStatus publisher_sync(publisher *self);
// Publishes units until enough are in the broker. It reports a failure to the link.
void publisher_fill_window(publisher *self);
