// The server's thread for the broker: it publishes units and receives results.
//
// It does not remember what it has sent. Instead it asks the broker again and again which units it
// holds, and publishes every unit that has neither a sum nor a message. That recovers from a lost
// message, a unit that a worker has dropped, and a restart of the broker or of the server.
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/stream_setup.h"
#include "cluster/streams.h"
#include "plan.h"

// The window is what the workers hold, as much again so that it grows with them, and a reserve.
enum { WINDOW_RESERVE = 128, MAX_WINDOW = 32768 };
enum { FETCH_WAIT_MS = 100 };
// A sync takes longer with a wider window, and is then made less often.
static const double SYNC_INTERVAL_S = 0.5, LONGEST_INTERVAL_S = 4, SYNC_SPACING = 10;
// How long no worker must have been seen before that is reported. One that holds a unit shows
// itself only every two seconds.
static const double NO_WORKER_NOTICE_S = 2, SILENT_WORKER_NOTICE_S = 5;
// Longer than the time-out of a call to the broker, which a TLS handshake does not obey.
static const double STALL_S = 3;

typedef struct {
    unit_dispatcher base;
    const options *options;
    unit_feed feed;
    broker link;
    pthread_t thread;
    bool started;
    atomic_bool stopping, connected;

    // As of the last sync.
    unit_order running;
    consumer_state consumer;
    bool queued[NQ_MAX_UNITS]; // the running job's units in the broker
    bool has_queued;
    uint64_t published_after; // those units have higher sequence numbers than this
    bool seemed_skipped;
    const char *worker_wait; // why no worker counts them; NULL if one does
    double sync_at, saw_worker_at;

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
                       self->worker_wait ? self->worker_wait : "");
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
    self->saw_worker_at = monotonic_seconds();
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

// Marks the running job's units in `queued`, and withdraws those of jobs that have ended. Of a job
// that has given way, the units that workers hold are left to finish, and the rest are withdrawn
// once, so that they do not stand before the running job's.
static natsStatus sort_units(dispatcher *self, const jsStreamStateSubjects *listed,
                             const char *running_id, bool is_new_job) {
    // Units that are in the stream while its consumer has none were skipped: start them afresh.
    bool were_skipped = self->seemed_skipped && !self->consumer.has_units;
    natsStatus status = NATS_OK;
    memset(self->queued, 0, sizeof self->queued);
    for (int i = 0; listed && i < listed->Count && status == NATS_OK; i++) {
        const char *unit_subject = listed->List[i].Subject;
        unit_order each;
        bool is_wanted = !were_skipped && subject_read(unit_subject, &each);
        if (is_wanted && strcmp(each.job, running_id) == 0)
            self->queued[each.unit] = true;
        else if (!is_wanted || !self->feed.is_unfinished(self->feed.context, each.job))
            status = streams_withdraw(&self->link, unit_subject, 0);
        else if (is_new_job)
            status = streams_withdraw(&self->link, unit_subject, self->consumer.last_delivered);
    }
    self->has_queued = memchr(self->queued, true, sizeof self->queued) != NULL;
    self->seemed_skipped = !self->consumer.has_units && self->has_queued;
    return status;
}

static const char *why_no_worker_counts(dispatcher *self, uint64_t delivered_before) {
    const consumer_state *seen = &self->consumer;
    double now = monotonic_seconds();
    if (seen->has_idle_worker || seen->last_delivered != delivered_before ||
        (seen->units_held && streams_saw_renewal(&self->link)))
        self->saw_worker_at = now;
    if (!seen->units_held)
        return now > self->saw_worker_at + NO_WORKER_NOTICE_S
                   ? "Waiting for a worker: start `nqueens worker`."
                   : NULL;
    if (now > self->saw_worker_at + SILENT_WORKER_NOTICE_S)
        return "Waiting for a worker: those that took units have gone silent. Start `nqueens "
               "worker`.";
    return self->has_queued && seen->last_delivered <= self->published_after
               ? "Waiting for a worker to finish its unit of another job."
               : NULL;
}

static natsStatus sync_units(dispatcher *self) {
    unit_order running = self->feed.running(self->feed.context);
    bool is_new_job = strcmp(running.job, self->running.job) != 0;
    double began_at = monotonic_seconds();
    if (began_at < self->sync_at && !is_new_job)
        return NATS_OK;
    uint64_t delivered_before = self->consumer.last_delivered;
    jsStreamInfo *listing = NULL;
    natsStatus status = streams_inspect(&self->link, self->feed.store_id, &self->consumer);
    if (status == NATS_OK)
        status = streams_list_units(&self->link, self->feed.store_id, &listing);
    if (status == NATS_OK)
        status = sort_units(self, listing->State.Subjects, running.job, is_new_job);
    if (status == NATS_OK && (is_new_job || !self->has_queued))
        self->published_after = self->has_queued ? 0 : listing->State.LastSeq;
    jsStreamInfo_Destroy(listing);
    if (status != NATS_OK)
        return status;
    if (is_new_job || self->has_queued)
        broker_report_ok(&self->link); // ends any complaint of `publish`
    self->feed.reconcile(self->feed.context, &running, self->queued);
    self->running = running;
    self->worker_wait = why_no_worker_counts(self, delivered_before);
    double now = monotonic_seconds();
    self->sync_at =
        now + fmax(SYNC_INTERVAL_S, fmin(SYNC_SPACING * (now - began_at), LONGEST_INTERVAL_S));
    return NATS_OK;
}

// While the broker holds no unit of the job, each is sent as a request, to hear any reason why the
// stream does not take it. After that, a unit that is refused is only missed and sent again.
static natsStatus send_unit(dispatcher *self, const unit_order *order, const buffer *body) {
    broker *link = &self->link;
    subject to = subject_of_unit(order);
    if (self->has_queued)
        return natsConnection_Publish(link->connection, to.text, body->data, (int)body->length);
    natsStatus status = broker_check(link, js_Publish(NULL, link->streams, to.text, body->data,
                                                      (int)body->length, NULL, &link->code));
    self->has_queued = status == NATS_OK;
    if (self->has_queued)
        broker_report_ok(link);
    return status;
}

static void publish(dispatcher *self) {
    int64_t wanted = WINDOW_RESERVE + 2 * self->consumer.units_held;
    uint32_t window = wanted < MAX_WINDOW ? (uint32_t)wanted : MAX_WINDOW;
    natsStatus status = NATS_OK;
    buffer body = {.maximum = MAX_MESSAGE_BYTES};
    unit_order order = self->running;
    while (status == NATS_OK && self->feed.take_order(self->feed.context, window, &order)) {
        buffer_clear(&body);
        order_write(&order, &body);
        status = body.status == BUFFER_OK ? send_unit(self, &order, &body) : NATS_NO_MEMORY;
    }
    buffer_free(&body);
    if (status != NATS_OK)
        broker_report_streams(&self->link, status);
}

static natsStatus serve_broker(dispatcher *self) {
    natsStatus status = streams_prepare(&self->link, self->feed.store_id, self->options);
    if (status != NATS_OK)
        return status;
    broker_report_ok(&self->link);
    self->connected = true;
    self->sync_at = 0;
    while (status == NATS_OK && !self->stopping) {
        report_state(self);
        status = broker_is_connected(&self->link) ? receive(self) : NATS_NO_SERVER;
        if (status == NATS_OK)
            status = sync_units(self);
        if (status == NATS_OK)
            publish(self);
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
    self->feed = feed;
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
