// A worker takes one unit for each thread and no more, so it never keeps work from an idle one.
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/broker.h"
#include "cluster/unit_slots.h"
#include "process/timed_join.h"

// Results wait while a fetch does, so it is short when some may come.
enum { BUSY_FETCH_MS = 50, IDLE_FETCH_MS = 500 };
static const double MOST_BETWEEN_TOUCHES_S = 2, TOUCHES_PER_REDELIVERY = 4, MOST_AWAIT_S = 0.1;
// A worker that fails must not use up the attempts of a unit before others can try it.
static const double FAILURE_REST_S = 1;

struct worker_client {
    const char *name;
    broker link;
    tray tray;
    crew *crew;
    pthread_t thread;
    atomic_bool stopping;
    double touch_interval_s, rests_until;
};

// Messages are numbered anew when the broker restarts, so an old one's reply would hit another.
static bool is_answerable(const worker_client *self, const slot *held) {
    return held->message && held->session == broker_session(&self->link);
}

static void let_go(const worker_client *self, slot *held, const char *answer) {
    if (is_answerable(self, held))
        broker_answer(&self->link, held->message, answer);
    natsMsg_Destroy(held->message);
    held->message = NULL;
}

// A result may be hours of work, so it is kept until the broker has confirmed it.
static natsStatus send_result(worker_client *self, slot *held) {
    buffer body = {.maximum = MAX_MESSAGE_BYTES};
    result_write(&held->result, &body);
    natsStatus status = body.status != BUFFER_OK
                            ? NATS_NO_MEMORY
                            : js_Publish(NULL, self->link.streams,
                                         subject_of_results(held->result.order.store).text,
                                         body.data, (int)body.length, NULL, NULL);
    buffer_free(&body);
    if (status != NATS_OK)
        return status;
    if (held->result.failures)
        self->rests_until = monotonic_seconds() + FAILURE_REST_S;
    let_go(self, held, ANSWER_DONE);
    held->state = SLOT_FREE;
    return NATS_OK;
}

// Keeps the unit from being delivered again, and stops it if the server has withdrawn it.
static void touch(worker_client *self, slot *held, const char *unit_subject) {
    natsMsg *stored = NULL;
    jsErrCode code = 0;
    held->touched_at = monotonic_seconds();
    if (is_answerable(self, held))
        broker_answer(&self->link, held->message, ANSWER_IN_PROGRESS);
    (void)js_GetLastMsg(&stored, self->link.streams, UNIT_STREAM, unit_subject, NULL, &code);
    natsMsg_Destroy(stored);
    if (code == JSNoMessageFoundErr && tray_withdraw(held))
        let_go(self, held, ANSWER_DROP);
}

static natsStatus tend(worker_client *self) {
    natsStatus status = NATS_OK;
    for (unsigned i = 0; i < self->tray.count && status == NATS_OK; i++) {
        slot *held = &self->tray.slots[i];
        if (held->state == SLOT_FINISHED)
            status = send_result(self, held);
        else if (held->message && !self->stopping &&
                 monotonic_seconds() >= held->touched_at + self->touch_interval_s)
            touch(self, held, natsMsg_GetSubject(held->message));
    }
    return status;
}

static uint64_t deliveries_of(natsMsg *message) {
    jsMsgMetaData *about = NULL;
    uint64_t deliveries = natsMsg_GetMetaData(&about, message) ? 1 : about->NumDelivered;
    jsMsgMetaData_Destroy(about);
    return deliveries;
}

static void hold(worker_client *self, slot *empty, natsMsg *message) {
    unit_result *result = &empty->result;
    *result = (unit_result){0};
    (void)snprintf(result->worker, sizeof result->worker, "%s", self->name);
    empty->message = message;
    empty->session = broker_session(&self->link);
    empty->touched_at = monotonic_seconds();
    if (!order_read(message_body(message), &result->order)) {
        let_go(self, empty, ANSWER_DROP);
    } else if (deliveries_of(message) > MAX_UNIT_FAILURES) { // it may be what kills them
        result->failures = MAX_UNIT_FAILURES;
        result->reason = quote(span_of("each worker that took it went silent"));
        empty->state = SLOT_FINISHED;
    } else {
        empty->state = SLOT_WAITING;
    }
}

// A unit without a thread would wait untouched, and come to another as if a worker had died of it.
static void place(worker_client *self, natsMsg *message) {
    for (unsigned i = 0; i < self->tray.count; i++) {
        if (self->tray.slots[i].state == SLOT_FREE) {
            hold(self, &self->tray.slots[i], message);
            return;
        }
    }
    broker_answer(&self->link, message, ANSWER_DROP);
    natsMsg_Destroy(message);
}

static natsStatus refill(worker_client *self) {
    tray *units = &self->tray;
    unsigned room = 0, fetched = 0;
    for (unsigned i = 0; i < units->count; i++)
        room += units->slots[i].state == SLOT_FREE;
    bool asks = room && monotonic_seconds() >= self->rests_until;
    natsStatus status = NATS_OK;
    if (asks)
        status = broker_ask(&self->link, room, room < units->count ? BUSY_FETCH_MS : IDLE_FETCH_MS);
    else
        tray_await(units, MOST_AWAIT_S);
    for (natsMsg *message; (message = broker_next(&self->link, &status)) != NULL; fetched++)
        place(self, message);
    if (asks || fetched) {
        units->is_slack = !fetched;
        crew_wake(self->crew);
    }
    return status;
}

// The servers choose the redelivery time, and may change it, so it is read again now and then.
static natsStatus join(worker_client *self) {
    jsConsumerInfo *about = NULL;
    natsStatus status =
        js_GetConsumerInfo(&about, self->link.streams, UNIT_STREAM, UNIT_CONSUMER, NULL, NULL);
    if (status != NATS_OK)
        return status;
    double redelivery_s = (double)about->Config->AckWait / (double)SECOND_NS;
    self->touch_interval_s = fmin(MOST_BETWEEN_TOUCHES_S, redelivery_s / TOUCHES_PER_REDELIVERY);
    jsConsumerInfo_Destroy(about);
    return broker_bind(&self->link, UNIT_STREAM, UNIT_CONSUMER);
}

static natsStatus work_for_a_while(worker_client *self) {
    static const double WHILE_S = 5;
    natsStatus status = join(self);
    if (status == NATS_OK)
        broker_report_well(&self->link);
    double until = monotonic_seconds() + WHILE_S;
    while (status == NATS_OK && !self->stopping && monotonic_seconds() < until &&
           broker_is_connected(&self->link)) {
        status = tend(self);
        if (status == NATS_OK)
            status = refill(self);
    }
    return status;
}

// Ending a message has the server publish its unit anew. A refusal would count as an attempt.
static void leave(worker_client *self) {
    bool is_up = broker_is_connected(&self->link) && tend(self) == NATS_OK;
    for (unsigned i = 0; i < self->tray.count; i++)
        let_go(self, &self->tray.slots[i], ANSWER_DROP);
    if (is_up)
        (void)natsConnection_Flush(self->link.connection);
    broker_close(&self->link);
}

static void *run(void *context) {
    worker_client *self = context;
    while (!self->stopping) {
        bool is_up = broker_is_up(&self->link);
        natsStatus status = is_up ? work_for_a_while(self) : NATS_OK;
        if (status == NATS_NOT_FOUND)
            broker_report(&self->link, "no server has used this broker yet", NATS_OK);
        else if (status != NATS_OK)
            broker_report_streams(&self->link, status);
        if (!is_up || status != NATS_OK)
            broker_rest();
    }
    leave(self);
    return NULL;
}

static void free_courier(worker_client *self) {
    crew_release(self->crew);
    tray_free(&self->tray);
    free(self);
}

static bool start_threads(worker_client *self, const options *chosen, pool *workers) {
    if (!tray_init(&self->tray, chosen->threads))
        return false;
    self->crew =
        crew_start(workers, chosen->threads, chosen->kernel, tray_source(&self->tray), NULL);
    return self->crew && (errno = pthread_create(&self->thread, NULL, run, self)) == 0;
}

worker_client *worker_client_start(const options *chosen, const char *name, pool *workers,
                                   char error[START_ERROR_SIZE]) {
    worker_client *self = calloc(1, sizeof *self);
    (void)snprintf(error, START_ERROR_SIZE, "cannot start the worker: %s", strerror(ENOMEM));
    if (!self)
        return NULL;
    self->name = name;
    if (broker_init(&self->link, chosen, name, error)) {
        if (start_threads(self, chosen, workers))
            return self;
        (void)snprintf(error, START_ERROR_SIZE, "cannot start the worker: %s", strerror(errno));
    }
    pool_stop(workers);
    broker_close(&self->link);
    free_courier(self);
    return NULL;
}

bool worker_client_stop(worker_client *self) {
    self->stopping = true;
    bool ended = timed_join(self->thread);
    if (ended)
        free_courier(self);
    return ended;
}
