// A worker's thread for the broker: it fetches units, renews them while they are counted, and
// publishes their results. It takes one unit for each thread and no more, so it never keeps work
// from an idle worker.
//
// After a reconnect it goes on counting, and looks each unit's message up in the stream. If the
// message is still there, it is renewed and acknowledged as before. The lookup is needed because an
// acknowledgement names a message by its number, and a restarted broker numbers them anew.
#include <errno.h>
#include <math.h>
#include <stdio.h>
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
    uint64_t renewed_session;
    uint64_t drained_session; // when the inbox was last empty: no message in it is older
    double renew_at, backs_off_until;
};

static bool can_ack(const worker_client *self, const unit_slot *held) {
    return held->message && held->session == broker_session(&self->link);
}

static void release_message(const worker_client *self, unit_slot *held, const char *ack) {
    if (can_ack(self, held))
        broker_ack(&self->link, held->message, ack);
    natsMsg_Destroy(held->message);
    held->message = NULL;
}

// Stops the unit if the server has withdrawn it. One that the server has published anew, after the
// broker's restart, is counted on.
static natsStatus stop_if_withdrawn(worker_client *self, unit_slot *held) {
    broker *link = &self->link;
    natsMsg *stored = NULL;
    natsStatus status =
        broker_check(link, js_GetLastMsg(&stored, link->streams, UNIT_STREAM,
                                         natsMsg_GetSubject(held->message), NULL, &link->code));
    natsMsg_Destroy(stored);
    if (link->code != JSNoMessageFoundErr)
        return status;
    if (unit_slot_withdraw(held))
        release_message(self, held, ACK_DROP);
    return NATS_OK;
}

// Learns whether the unit's message is still in the stream under its number.
static natsStatus look_up_message(worker_client *self, unit_slot *held) {
    broker *link = &self->link;
    uint64_t session = broker_session(link);
    natsMsg *stored = NULL;
    natsStatus status = broker_check(
        link, js_GetMsg(&stored, link->streams, UNIT_STREAM, held->sequence, NULL, &link->code));
    bool is_ours = status == NATS_OK &&
                   strcmp(natsMsg_GetSubject(stored), natsMsg_GetSubject(held->message)) == 0;
    natsMsg_Destroy(stored);
    if (status == NATS_OK)
        held->session = is_ours ? session : 0;
    if (is_ours || (status != NATS_OK && link->code != JSNoMessageFoundErr))
        return status;
    return stop_if_withdrawn(self, held);
}

static void renew_all(const worker_client *self) {
    for (unsigned i = 0; i < self->units.count; i++)
        if (can_ack(self, &self->units.slots[i]))
            broker_ack(&self->link, self->units.slots[i].message, ACK_IN_PROGRESS);
}

// Keeps the units from being delivered again. That comes before the lookups, which may be slow;
// but after a reconnect it is possible only after them.
static natsStatus renew_units(worker_client *self) {
    uint64_t session = broker_session(&self->link);
    bool has_reconnected = session != self->renewed_session;
    if (!has_reconnected && (self->stopping || monotonic_seconds() < self->renew_at))
        return NATS_OK;
    renew_all(self);
    natsStatus status = NATS_OK;
    for (unsigned i = 0; i < self->units.count && status == NATS_OK; i++)
        if (self->units.slots[i].message)
            status = look_up_message(self, &self->units.slots[i]);
    if (has_reconnected)
        renew_all(self);
    if (status != NATS_OK)
        return status;
    self->renewed_session = session;
    self->renew_at = monotonic_seconds() +
                     fmin(MAX_RENEW_INTERVAL_S, self->link.redelivery_s / RENEWALS_PER_REDELIVERY);
    return NATS_OK;
}

static natsStatus publish_result(broker *link, const unit_result *result) {
    buffer body = {.maximum = MAX_MESSAGE_BYTES};
    result_write(result, &body);
    natsStatus status = NATS_NO_MEMORY;
    if (body.status == BUFFER_OK)
        status = broker_check(link, js_Publish(NULL, link->streams,
                                               subject_of_results(result->order.store).text,
                                               body.data, (int)body.length, NULL, &link->code));
    buffer_free(&body);
    return status;
}

// A result may be hours of work, so it is kept until the broker has confirmed both it and the
// unit's acknowledgement. If either fails, both are sent again: the server ignores a repeat.
static natsStatus send_result(worker_client *self, unit_slot *held) {
    natsStatus status = publish_result(&self->link, &held->result);
    if (status == NATS_OK && !can_ack(self, held))
        status = look_up_message(self, held);
    if (status == NATS_OK && can_ack(self, held))
        status = broker_ack_confirmed(&self->link, held->message);
    if (status != NATS_OK)
        return status;
    if (held->result.failures)
        self->backs_off_until = monotonic_seconds() + FAILURE_BACK_OFF_S;
    natsMsg_Destroy(held->message);
    held->message = NULL;
    held->state = SLOT_FREE;
    return NATS_OK;
}

static natsStatus update_slots(worker_client *self) {
    natsStatus status = renew_units(self);
    for (unsigned i = 0; i < self->units.count && status == NATS_OK; i++)
        if (self->units.slots[i].state == SLOT_FINISHED)
            status = send_result(self, &self->units.slots[i]);
    return status;
}

static void hold_message(const worker_client *self, unit_slot *slot, natsMsg *message,
                         uint64_t sequence) {
    slot->message = message;
    slot->sequence = sequence;
    slot->session = self->drained_session;
}

static void start_unit(const worker_client *self, unit_slot *slot, uint64_t deliveries) {
    unit_result *result = &slot->result;
    *result = (unit_result){0};
    (void)snprintf(result->worker, sizeof result->worker, "%s", self->name);
    if (!order_read(message_body(slot->message), &result->order)) {
        release_message(self, slot, ACK_DROP);
    } else if (deliveries > MAX_UNIT_FAILURES) { // it may be what kills them
        result->failures = MAX_UNIT_FAILURES;
        result->reason = quote(span_of("each worker that took it went silent"));
        slot->state = SLOT_FINISHED;
    } else {
        slot->state = SLOT_WAITING;
    }
}

// The slot that has this unit already, or else a free one, or else NULL.
static unit_slot *slot_for(const worker_client *self, const natsMsg *message) {
    unit_slot *empty = NULL;
    for (unsigned i = 0; i < self->units.count; i++) {
        unit_slot *each = &self->units.slots[i];
        if (each->message &&
            strcmp(natsMsg_GetSubject(each->message), natsMsg_GetSubject(message)) == 0)
            return each;
        if (!empty && each->state == SLOT_FREE)
            empty = each;
    }
    return empty;
}

// After a long outage the broker may deliver a unit that this worker is still counting, and then
// only the message is replaced. A unit for which there is no thread is dropped: nobody would renew
// it, and that would count as a worker gone silent.
static void accept_unit(worker_client *self, natsMsg *message) {
    jsMsgMetaData *about = NULL;
    unit_slot *slot = natsMsg_GetMetaData(&about, message) ? NULL : slot_for(self, message);
    if (!slot) {
        broker_ack(&self->link, message, ACK_DROP);
        natsMsg_Destroy(message);
    } else if (slot->message) {
        bool is_redelivery = slot->sequence == about->Sequence.Stream;
        release_message(self, slot, is_redelivery ? ACK_IN_PROGRESS : ACK_DROP);
        hold_message(self, slot, message, about->Sequence.Stream);
    } else {
        hold_message(self, slot, message, about->Sequence.Stream);
        start_unit(self, slot, about->NumDelivered);
    }
    jsMsgMetaData_Destroy(about);
}

static natsStatus refill(worker_client *self) {
    unit_slots *units = &self->units;
    uint64_t session = broker_session(&self->link);
    unsigned room = 0, fetched = 0;
    for (unsigned i = 0; i < units->count; i++)
        room += units->slots[i].state == SLOT_FREE;
    // After a reconnect the inbox is emptied first, so that old messages are not taken for new.
    bool asks =
        room && session == self->drained_session && monotonic_seconds() >= self->backs_off_until;
    natsStatus status = NATS_OK;
    if (asks)
        status =
            broker_pull(&self->link, room, room < units->count ? BUSY_FETCH_MS : IDLE_FETCH_MS);
    else
        unit_slots_wait(units, MAX_SLOT_WAIT_S);
    for (natsMsg *message; (message = broker_next(&self->link, &status)) != NULL; fetched++)
        accept_unit(self, message);
    if (status == NATS_OK)
        self->drained_session = session;
    if (asks || fetched) {
        units->queue_is_empty = !fetched;
        unit_runner_wake(self->runner);
    }
    return status;
}

// Servers may change the redelivery time, so the consumer's settings are read again now and then.
static natsStatus work_for_a_while(worker_client *self) {
    static const double WHILE_S = 5;
    natsStatus status = broker_bind(&self->link, UNIT_STREAM, UNIT_CONSUMER);
    double until = monotonic_seconds() + WHILE_S;
    while (status == NATS_OK && !self->stopping && monotonic_seconds() < until &&
           broker_is_connected(&self->link)) {
        status = update_slots(self);
        if (status == NATS_OK) {
            broker_report_ok(&self->link);
            status = refill(self);
        }
    }
    return status;
}

// The server publishes a dropped unit anew. A negative acknowledgement would count as an attempt.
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
            broker_report(&self->link, "no server has used this broker yet", NULL);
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
