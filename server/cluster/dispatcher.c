// The server's thread for the broker: it connects, receives results, has the publisher send units,
// and knows why the cluster waits.
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/publisher.h"
#include "cluster/stream_setup.h"

enum { FETCH_WAIT_MS = 100 };
// Longer than the time-out of a call to the broker, which a TLS handshake does not obey.
static const double STALL_S = 3;

typedef struct {
    unit_dispatcher base;
    const options *options;
    unit_feed feed;
    broker link;
    publisher publisher;
    pthread_t thread;
    bool started;
    atomic_bool stopping, connected;

    pthread_mutex_t reason_lock;
    char wait_reason[JOB_DETAIL_SIZE];
    _Atomic double reported_at; // when the thread last set that, which it does at every round
} dispatcher;

static void report_state(dispatcher *self) {
    pthread_mutex_lock(&self->reason_lock);
    if (self->link.last_error[0])
        (void)snprintf(self->wait_reason, JOB_DETAIL_SIZE, "Waiting: %s.", self->link.last_error);
    else
        (void)snprintf(self->wait_reason, JOB_DETAIL_SIZE, "%s",
                       self->publisher.worker_wait ? self->publisher.worker_wait : "");
    pthread_mutex_unlock(&self->reason_lock);
    self->reported_at = monotonic_seconds();
}

// A result is acknowledged before it is saved: one that a crash loses is only counted again.
static void accept_result(dispatcher *self, natsMsg *message) {
    unit_result result;
    if (!result_read(message_body(message), &result))
        result = (unit_result){0}; // belongs to no job, and is counted as ignored
    self->feed.add_result(self->feed.context, &result);
    broker_ack(&self->link, message, ACK_DONE);
    natsMsg_Destroy(message);
    self->publisher.saw_worker_at = monotonic_seconds();
}

// Receives a whole backlog, so that a restarted server does not ask again for what has been done.
static natsStatus receive(dispatcher *self) {
    natsStatus status = NATS_OK;
    unsigned batch = self->link.max_batch, count = batch;
    for (unsigned taken = 0; status == NATS_OK && count >= batch && taken < MAX_WINDOW;
         taken += count) {
        status = broker_pull(&self->link, batch, FETCH_WAIT_MS);
        count = 0;
        for (natsMsg *result; (result = broker_next(&self->link, &status)) != NULL; count++)
            accept_result(self, result);
    }
    return status;
}

static natsStatus serve_broker(dispatcher *self) {
    natsStatus status = streams_prepare(&self->link, self->feed.store_id, self->options);
    if (status != NATS_OK)
        return status;
    broker_report_ok(&self->link);
    self->connected = true;
    self->publisher.sync_at = 0;
    while (status == NATS_OK && !self->stopping) {
        report_state(self);
        status = broker_is_connected(&self->link) ? receive(self) : NATS_NO_SERVER;
        if (status == NATS_OK)
            status = publisher_sync(&self->publisher);
        if (status == NATS_OK)
            publisher_fill_window(&self->publisher);
    }
    self->connected = false;
    return status;
}

static void *run(void *context) {
    dispatcher *self = context;
    while (!self->stopping) {
        natsStatus status = broker_is_up(&self->link) ? serve_broker(self) : NATS_OK;
        if (status != NATS_OK)
            broker_report_streams(&self->link, status);
        report_state(self);
        if (!self->stopping)
            broker_back_off();
    }
    return NULL;
}

static bool start(unit_dispatcher *base, unit_feed feed) {
    dispatcher *self = (dispatcher *)base;
    self->publisher.feed = self->feed = feed;
    self->publisher.link = &self->link;
    self->reported_at = monotonic_seconds();
    errno = pthread_create(&self->thread, NULL, run, self);
    return self->started = errno == 0;
}

static bool is_connected(const unit_dispatcher *base) {
    return ((const dispatcher *)base)->connected;
}

static void wait_reason(unit_dispatcher *base, char sentence[JOB_DETAIL_SIZE]) {
    dispatcher *self = (dispatcher *)base;
    double stalled_s = monotonic_seconds() - self->reported_at;
    if (stalled_s > STALL_S) {
        (void)snprintf(sentence, JOB_DETAIL_SIZE,
                       "Waiting: a call to the broker has not returned for %.0f s. The broker is "
                       "very slow, or a TLS handshake has stalled, which never times out: if this "
                       "lasts, restart the broker or this server.",
                       stalled_s);
        return;
    }
    pthread_mutex_lock(&self->reason_lock);
    memcpy(sentence, self->wait_reason, JOB_DETAIL_SIZE);
    pthread_mutex_unlock(&self->reason_lock);
}

static void stop(unit_dispatcher *base) {
    dispatcher *self = (dispatcher *)base;
    self->stopping = true;
    if (self->started)
        pthread_join(self->thread, NULL);
    broker_close(&self->link);
}

static void destroy(unit_dispatcher *base) {
    free(base);
}

unit_dispatcher *dispatcher_create(const options *chosen, char error[START_ERROR_SIZE]) {
    dispatcher *self = calloc(1, sizeof *self);
    if (!self) {
        (void)snprintf(error, START_ERROR_SIZE, "cannot start the cluster: %s", strerror(errno));
        return NULL;
    }
    self->base = (unit_dispatcher){start, is_connected, wait_reason, stop, destroy};
    self->reason_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    self->options = chosen;
    if (broker_init(&self->link, chosen, "nqueens server", error))
        return &self->base;
    stop(&self->base);
    destroy(&self->base);
    return NULL;
}
