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
static const double MAX_RENEW_INTERVAL_S = 2, RENEWALS_PER_REDELIVERY = 4, MAX_SLOT_WAIT_S = 0.1;
// A worker that fails must not use up the attempts of a unit before others can try it.
static const double FAILURE_BACK_OFF_S = 1;

struct worker_client {
    const char *name;
    broker link;
    unit_slots units;
    unit_runner *runner;
    pthread_t thread;
    atomic_bool stopping;
    double renew_interval_s, backs_off_until;
};

// Messages are numbered anew when the broker restarts, so an old one's reply would hit another.
static bool can_ack(const worker_client *self, const unit_slot *held) {
    return held->message && held->session == broker_session(&self->link);
}

static void release_message(const worker_client *self, unit_slot *held, const char *ack) {
    if (can_ack(self, held))
        broker_ack(&self->link, held->message, ack);
    natsMsg_Destroy(held->message);
    held->message = NULL;
}

// A result may be hours of work, so it is kept until the broker has confirmed it.
static natsStatus send_result(worker_client *self, unit_slot *held) {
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
        self->backs_off_until = monotonic_seconds() + FAILURE_BACK_OFF_S;
    release_message(self, held, ACK_DONE);
    held->state = SLOT_FREE;
    return NATS_OK;
}

// Keeps the unit from being delivered again, and stops it if the server has withdrawn it.
static void renew(worker_client *self, unit_slot *held, const char *unit_subject) {
    natsMsg *stored = NULL;
    jsErrCode code = 0;
    held->renewed_at = monotonic_seconds();
    if (can_ack(self, held))
        broker_ack(&self->link, held->message, ACK_IN_PROGRESS);
    (void)js_GetLastMsg(&stored, self->link.streams, UNIT_STREAM, unit_subject, NULL, &code);
    natsMsg_Destroy(stored);
    if (code == JSNoMessageFoundErr && unit_slot_withdraw(held))
        release_message(self, held, ACK_DROP);
}

static natsStatus update_slots(worker_client *self) {
    natsStatus status = NATS_OK;
    for (unsigned i = 0; i < self->units.count && status == NATS_OK; i++) {
        unit_slot *held = &self->units.slots[i];
        if (held->state == SLOT_FINISHED)
            status = send_result(self, held);
        else if (held->message && !self->stopping &&
                 monotonic_seconds() >= held->renewed_at + self->renew_interval_s)
            renew(self, held, natsMsg_GetSubject(held->message));
    }
    return status;
}

static uint64_t deliveries_of(natsMsg *message) {
    jsMsgMetaData *about = NULL;
    uint64_t deliveries = natsMsg_GetMetaData(&about, message) ? 1 : about->NumDelivered;
    jsMsgMetaData_Destroy(about);
    return deliveries;
}

static void fill_slot(worker_client *self, unit_slot *empty, natsMsg *message) {
    unit_result *result = &empty->result;
    *result = (unit_result){0};
    (void)snprintf(result->worker, sizeof result->worker, "%s", self->name);
    empty->message = message;
    empty->session = broker_session(&self->link);
    empty->renewed_at = monotonic_seconds();
    if (!order_read(message_body(message), &result->order)) {
        release_message(self, empty, ACK_DROP);
    } else if (deliveries_of(message) > MAX_UNIT_FAILURES) { // it may be what kills them
        result->failures = MAX_UNIT_FAILURES;
        result->reason = quote(span_of("each worker that took it went silent"));
        empty->state = SLOT_FINISHED;
    } else {
        empty->state = SLOT_WAITING;
    }
}

// A unit without a thread would not be renewed, and come to another as if a worker had died of it.
static void accept_unit(worker_client *self, natsMsg *message) {
    for (unsigned i = 0; i < self->units.count; i++) {
        if (self->units.slots[i].state == SLOT_FREE) {
            fill_slot(self, &self->units.slots[i], message);
            return;
        }
    }
    broker_ack(&self->link, message, ACK_DROP);
    natsMsg_Destroy(message);
}

static natsStatus refill(worker_client *self) {
    unit_slots *units = &self->units;
    unsigned room = 0, fetched = 0;
    for (unsigned i = 0; i < units->count; i++)
        room += units->slots[i].state == SLOT_FREE;
    bool asks = room && monotonic_seconds() >= self->backs_off_until;
    natsStatus status = NATS_OK;
    if (asks)
        status =
            broker_pull(&self->link, room, room < units->count ? BUSY_FETCH_MS : IDLE_FETCH_MS);
    else
        unit_slots_wait(units, MAX_SLOT_WAIT_S);
    for (natsMsg *message; (message = broker_next(&self->link, &status)) != NULL; fetched++)
        accept_unit(self, message);
    if (asks || fetched) {
        units->queue_is_empty = !fetched;
        unit_runner_wake(self->runner);
    }
    return status;
}

// The servers choose the redelivery time, and may change it, so it is read again now and then.
static natsStatus bind_consumer(worker_client *self) {
    jsConsumerInfo *about = NULL;
    natsStatus status =
        js_GetConsumerInfo(&about, self->link.streams, UNIT_STREAM, UNIT_CONSUMER, NULL, NULL);
    if (status != NATS_OK)
        return status;
    double redelivery_s = (double)about->Config->AckWait / (double)SECOND_NS;
    self->renew_interval_s = fmin(MAX_RENEW_INTERVAL_S, redelivery_s / RENEWALS_PER_REDELIVERY);
    jsConsumerInfo_Destroy(about);
    return broker_bind(&self->link, UNIT_STREAM, UNIT_CONSUMER);
}

static natsStatus work_for_a_while(worker_client *self) {
    static const double WHILE_S = 5;
    natsStatus status = bind_consumer(self);
    if (status == NATS_OK)
        broker_report_ok(&self->link);
    double until = monotonic_seconds() + WHILE_S;
    while (status == NATS_OK && !self->stopping && monotonic_seconds() < until &&
           broker_is_connected(&self->link)) {
        status = update_slots(self);
        if (status == NATS_OK)
            status = refill(self);
    }
    return status;
}

// Ending a message has the server publish its unit anew. A refusal would count as an attempt.
static void shut_down(worker_client *self) {
    bool is_up = broker_is_connected(&self->link) && update_slots(self) == NATS_OK;
    for (unsigned i = 0; i < self->units.count; i++)
        release_message(self, &self->units.slots[i], ACK_DROP);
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
            broker_back_off();
    }
    shut_down(self);
    return NULL;
}

static void free_client(worker_client *self) {
    unit_runner_release(self->runner);
    unit_slots_free(&self->units);
    free(self);
}

static bool start_threads(worker_client *self, const options *chosen, pool *main_pool) {
    if (!unit_slots_init(&self->units, chosen->threads))
        return false;
    self->runner = unit_runner_start(main_pool, chosen->threads, chosen->kernel,
                                     unit_slots_source(&self->units), NULL);
    return self->runner && (errno = pthread_create(&self->thread, NULL, run, self)) == 0;
}

worker_client *worker_client_start(const options *chosen, const char *name, pool *main_pool,
                                   char error[START_ERROR_SIZE]) {
    worker_client *self = calloc(1, sizeof *self);
    (void)snprintf(error, START_ERROR_SIZE, "cannot start the worker: %s", strerror(ENOMEM));
    if (!self)
        return NULL;
    self->name = name;
    if (broker_init(&self->link, chosen, name, error)) {
        if (start_threads(self, chosen, main_pool))
            return self;
        (void)snprintf(error, START_ERROR_SIZE, "cannot start the worker: %s", strerror(errno));
    }
    pool_stop(main_pool);
    broker_close(&self->link);
    free_client(self);
    return NULL;
}

bool worker_client_stop(worker_client *self) {
    self->stopping = true;
    bool ended = timed_join(self->thread);
    if (ended)
        free_client(self);
    return ended;
}
