// The server's thread for the broker: it publishes units and receives results.
//
// It does not remember what it has sent. Instead it asks the broker again and again which units it
// holds, and publishes every unit that has neither a sum nor a message. That recovers from a lost
// message, a unit that a worker has dropped, and a restart of the broker or of the server.
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/streams.h"
#include "plan.h"

// The window is what the workers hold, as much again so that it grows with them, and a reserve.
enum { WINDOW_RESERVE = 128, MAX_WINDOW = 32768 };
enum { RESULTS_PER_FETCH = 256, FETCH_WAIT_MS = 100 };
// A sync takes longer with a wider window, and is then made less often.
static const double SYNC_INTERVAL_S = 0.5, LONGEST_INTERVAL_S = 4, SYNC_SPACING = 10;
static const double NO_WORKER_NOTICE_S = 2;

typedef struct {
    unit_dispatcher base;
    const options *options;
    unit_feed feed;
    broker link;
    pthread_t thread;
    bool started;
    atomic_bool stopping, connected;
    unit_order running; // the job of the last sync
    uint32_t window;
    bool seemed_skipped;
    double sync_at, saw_worker_at;
    bool queued[NQ_MAX_UNITS];
} dispatcher;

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
    int count = RESULTS_PER_FETCH;
    for (int taken = 0; status == NATS_OK && count >= RESULTS_PER_FETCH && taken < MAX_WINDOW;
         taken += count) {
        status = broker_pull(&self->link, RESULTS_PER_FETCH, FETCH_WAIT_MS);
        count = 0;
        for (natsMsg *result; (result = broker_next(&self->link, &status)) != NULL; count++)
            accept_result(self, result);
    }
    return status;
}

static natsStatus sync_units(dispatcher *self) {
    unit_order running = self->feed.running(self->feed.context);
    double began_at = monotonic_seconds();
    if (began_at < self->sync_at && strcmp(running.job, self->running.job) == 0)
        return NATS_OK;
    consumer_state seen;
    natsStatus status = streams_inspect(&self->link, self->feed.store_id, &seen);
    if (status != NATS_OK)
        return status;
    // Units that are in the stream while its consumer has none were skipped: start them afresh.
    bool were_skipped = self->seemed_skipped && !seen.has_units;
    status = streams_sync_units(&self->link, self->feed.store_id, were_skipped ? "" : running.job,
                                self->queued);
    if (status != NATS_OK)
        return status;
    self->seemed_skipped = !seen.has_units && memchr(self->queued, true, sizeof self->queued);
    self->feed.reconcile(self->feed.context, &running, self->queued);
    self->running = running;
    int64_t window = WINDOW_RESERVE + 2 * seen.units_held;
    self->window = window < MAX_WINDOW ? (uint32_t)window : MAX_WINDOW;
    double now = monotonic_seconds();
    self->sync_at =
        now + fmax(SYNC_INTERVAL_S, fmin(SYNC_SPACING * (now - began_at), LONGEST_INTERVAL_S));
    if (seen.has_workers)
        self->saw_worker_at = now;
    self->feed.set_wait_reason(self->feed.context,
                               now > self->saw_worker_at + NO_WORKER_NOTICE_S
                                   ? "Waiting for a worker: start `nqueens worker`."
                                   : "");
    return NATS_OK;
}

static natsStatus publish(dispatcher *self) {
    natsStatus status = NATS_OK;
    buffer body = {.maximum = MAX_MESSAGE_BYTES};
    unit_order order = self->running;
    while (status == NATS_OK && self->feed.take_order(self->feed.context, self->window, &order)) {
        buffer_clear(&body);
        order_write(&order, &body);
        status = body.status != BUFFER_OK
                     ? NATS_NO_MEMORY
                     : natsConnection_Publish(self->link.connection, subject_of_unit(&order).text,
                                              body.data, (int)body.length);
    }
    buffer_free(&body);
    return status;
}

static natsStatus serve_broker(dispatcher *self) {
    natsStatus status =
        streams_prepare(&self->link, self->feed.store_id, self->options->redelivery_s);
    if (status != NATS_OK)
        return status;
    broker_report_ok(&self->link);
    self->connected = true;
    self->sync_at = 0;
    while (status == NATS_OK && !self->stopping) {
        status = broker_is_connected(&self->link) ? receive(self) : NATS_NO_SERVER;
        if (status == NATS_OK)
            status = sync_units(self);
        if (status == NATS_OK)
            status = publish(self);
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
        char sentence[JOB_DETAIL_SIZE];
        (void)snprintf(sentence, sizeof sentence, "Waiting: %s.", self->link.last_error);
        self->feed.set_wait_reason(self->feed.context, sentence);
        if (!self->stopping)
            broker_back_off();
    }
    return NULL;
}

static bool start(unit_dispatcher *base, unit_feed feed) {
    dispatcher *self = (dispatcher *)base;
    self->feed = feed;
    errno = pthread_create(&self->thread, NULL, run, self);
    return self->started = errno == 0;
}

static bool is_connected(const unit_dispatcher *base) {
    return ((const dispatcher *)base)->connected;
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
    self->base = (unit_dispatcher){start, is_connected, stop, destroy};
    self->options = chosen;
    if (broker_init(&self->link, chosen, "nqueens server", error))
        return &self->base;
    stop(&self->base);
    destroy(&self->base);
    return NULL;
}
