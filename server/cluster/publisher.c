#include "cluster/publisher.h"

#include <math.h>
#include <string.h>

// The window is what the workers hold, as much again so that it grows with them, and a reserve.
enum { WINDOW_RESERVE = 128 };
// A sync takes longer with a wider window, and is then made less often.
static const double SYNC_INTERVAL_S = 0.5, LONGEST_INTERVAL_S = 4, SYNC_SPACING = 10;
// How long no worker must have been seen before that is reported. One that holds a unit shows
// itself only every two seconds.
static const double NO_WORKER_NOTICE_S = 2, SILENT_WORKER_NOTICE_S = 5;

// Marks the running job's units in `queued`, and withdraws those of jobs that have ended. Of a job
// that has given way, the units that workers hold are left to finish, and the rest are withdrawn
// once, so that they do not stand before the running job's.
static natsStatus sort_units(publisher *self, const jsStreamStateSubjects *listed,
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
            status = streams_withdraw(self->link, unit_subject, 0);
        else if (is_new_job)
            status = streams_withdraw(self->link, unit_subject, self->consumer.last_delivered);
    }
    self->has_queued = memchr(self->queued, true, sizeof self->queued) != NULL;
    self->seemed_skipped = !self->consumer.has_units && self->has_queued;
    return status;
}

static const char *why_no_worker_counts(publisher *self, uint64_t delivered_before) {
    const consumer_state *seen = &self->consumer;
    double now = monotonic_seconds();
    if (seen->has_idle_worker || seen->last_delivered != delivered_before ||
        (seen->units_held && streams_saw_renewal(self->link)))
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

natsStatus publisher_sync(publisher *self) {
    unit_order running = self->feed.running(self->feed.context);
    bool is_new_job = strcmp(running.job, self->running.job) != 0;
    double began_at = monotonic_seconds();
    if (began_at < self->sync_at && !is_new_job)
        return NATS_OK;
    uint64_t delivered_before = self->consumer.last_delivered;
    jsStreamInfo *listing = NULL;
    natsStatus status = streams_inspect(self->link, self->feed.store_id, &self->consumer);
    if (status == NATS_OK)
        status = streams_list_units(self->link, self->feed.store_id, &listing);
    if (status == NATS_OK)
        status = sort_units(self, listing->State.Subjects, running.job, is_new_job);
    if (status == NATS_OK && (is_new_job || !self->has_queued))
        self->published_after = self->has_queued ? 0 : listing->State.LastSeq;
    jsStreamInfo_Destroy(listing);
    if (status != NATS_OK)
        return status;
    if (is_new_job || self->has_queued)
        broker_report_ok(self->link); // any refusal of a unit is over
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
static natsStatus send_unit(publisher *self, const unit_order *order, const buffer *body) {
    broker *link = self->link;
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

void publisher_fill_window(publisher *self) {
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
        broker_report_streams(self->link, status);
}
