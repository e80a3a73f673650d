// Nothing here waits for a message to be confirmed, or remembers what it has sent. Either end may
// crash at any moment, so the broker is asked again and again which units it holds, and whatever
// has neither a sum nor a message is published. That one rule mends every loss.
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/streams.h"
#include "plan.h"

// The window is what the workers hold, as much again so that it grows with them, and a reserve.
enum { WINDOW_RESERVE = 128, MAX_WINDOW = 32768 };
enum { RESULTS_PER_FETCH = 256, FETCH_PATIENCE_MS = 100 };
// A survey takes longer with a wider window, and is then made less often.
static const double SURVEY_INTERVAL_S = 0.5, LONGEST_INTERVAL_S = 4, SURVEY_SPACING = 10;
static const double IDLE_NEWS_S = 2;

struct dispatcher {
    const options *options;
    foreman *foreman;
    broker link;
    pthread_t thread;
    bool started;
    atomic_bool stopping, connected;
    unit_order running; // the job of the last survey
    uint32_t window;
    bool seemed_stranded;
    double survey_at, saw_worker_at;
    bool queued[NQ_MAX_UNITS];
};

// A result is acknowledged before it is saved: one that a crash loses is only counted again.
static void take_in(dispatcher *self, natsMsg *message) {
    unit_result result;
    if (!result_read(message_body(message), &result))
        result = (unit_result){0}; // belongs to no job, and is counted as ignored
    foreman_enter(self->foreman, &result);
    broker_answer(&self->link, message, ANSWER_DONE);
    natsMsg_Destroy(message);
    self->saw_worker_at = monotonic_seconds();
}

// Takes in a backlog whole, so that a restarted server does not ask again for what has been done.
static natsStatus receive(dispatcher *self) {
    natsStatus status = NATS_OK;
    int count = RESULTS_PER_FETCH;
    for (int taken = 0; status == NATS_OK && count >= RESULTS_PER_FETCH && taken < MAX_WINDOW;
         taken += count) {
        status = broker_ask(&self->link, RESULTS_PER_FETCH, FETCH_PATIENCE_MS);
        count = 0;
        for (natsMsg *result; (result = broker_next(&self->link, &status)) != NULL; count++)
            take_in(self, result);
    }
    return status;
}

static natsStatus survey(dispatcher *self) {
    unit_order running = foreman_job(self->foreman);
    double began_at = monotonic_seconds();
    if (began_at < self->survey_at && strcmp(running.job, self->running.job) == 0)
        return NATS_OK;
    workforce seen;
    natsStatus status = streams_inspect(&self->link, self->foreman->store_id, &seen);
    if (status != NATS_OK)
        return status;
    // Units that are in the stream while its consumer has none were skipped: start them afresh.
    bool are_stranded = self->seemed_stranded && !seen.has_units;
    status = streams_survey(&self->link, self->foreman->store_id, are_stranded ? "" : running.job,
                            self->queued);
    if (status != NATS_OK)
        return status;
    self->seemed_stranded = !seen.has_units && memchr(self->queued, true, sizeof self->queued);
    foreman_reconcile(self->foreman, &running, self->queued);
    self->running = running;
    int64_t window = WINDOW_RESERVE + 2 * seen.units_held;
    self->window = window < MAX_WINDOW ? (uint32_t)window : MAX_WINDOW;
    double now = monotonic_seconds();
    self->survey_at =
        now + fmax(SURVEY_INTERVAL_S, fmin(SURVEY_SPACING * (now - began_at), LONGEST_INTERVAL_S));
    if (seen.has_workers)
        self->saw_worker_at = now;
    foreman_set_hindrance(self->foreman, now > self->saw_worker_at + IDLE_NEWS_S
                                             ? "Waiting for a worker: start `nqueens worker`."
                                             : "");
    return NATS_OK;
}

static natsStatus publish(dispatcher *self) {
    natsStatus status = NATS_OK;
    buffer body = {.maximum = MAX_MESSAGE_BYTES};
    unit_order order = self->running;
    while (status == NATS_OK && foreman_take_order(self->foreman, self->window, &order)) {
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
        streams_prepare(&self->link, self->foreman->store_id, self->options->redelivery_s);
    if (status != NATS_OK)
        return status;
    broker_report_well(&self->link);
    self->connected = true;
    self->survey_at = 0;
    while (status == NATS_OK && !self->stopping) {
        status = broker_is_connected(&self->link) ? receive(self) : NATS_NO_SERVER;
        if (status == NATS_OK)
            status = survey(self);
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
        (void)snprintf(sentence, sizeof sentence, "Waiting: %s.", self->link.problem);
        foreman_set_hindrance(self->foreman, sentence);
        if (!self->stopping)
            broker_rest();
    }
    return NULL;
}

dispatcher *dispatcher_create(const options *chosen, char error[START_ERROR_SIZE]) {
    dispatcher *self = calloc(1, sizeof *self);
    if (!self) {
        (void)snprintf(error, START_ERROR_SIZE, "cannot start the cluster: %s", strerror(errno));
        return NULL;
    }
    self->options = chosen;
    if (broker_init(&self->link, chosen, "nqueens server", error))
        return self;
    dispatcher_stop(self);
    dispatcher_free(self);
    return NULL;
}

bool dispatcher_start(dispatcher *self, foreman *running) {
    self->foreman = running;
    errno = pthread_create(&self->thread, NULL, run, self);
    return self->started = errno == 0;
}

bool dispatcher_is_connected(const dispatcher *self) {
    return self->connected;
}

void dispatcher_stop(dispatcher *self) {
    self->stopping = true;
    if (self->started)
        pthread_join(self->thread, NULL);
    broker_close(&self->link);
}

void dispatcher_free(dispatcher *self) {
    free(self);
}
