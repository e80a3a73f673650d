#include "jobs/running_job.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "process/log.h"

// How long a lack of memory is still reported. The crew tries again well within it.
static const double MEMORY_NEWS_S = 2;

static bool is_running(const foreman *self) {
    return self->running && job_is_unfinished(ledger_job(self->running));
}

static unit_order describe(const foreman *self) {
    unit_order order = {0};
    if (!is_running(self))
        return order;
    const job *running = ledger_job(self->running);
    memcpy(order.store, self->store_id, sizeof order.store);
    memcpy(order.job, running->id, sizeof order.job);
    order.plan_version = running->plan_version;
    order.n = running->n;
    order.unique = running->unique;
    return order;
}

static bool is_current(const foreman *self, const unit_order *order) {
    if (!is_running(self))
        return false;
    const job *running = ledger_job(self->running);
    return strcmp(order->store, self->store_id) == 0 && strcmp(order->job, running->id) == 0 &&
           order->plan_version == running->plan_version && order->n == running->n &&
           order->unique == running->unique && order->unit < running->units_total;
}

static void advance_clock(foreman *self) {
    double now = monotonic_seconds();
    if (is_running(self) && !self->paused)
        ledger_job(self->running)->elapsed_s += now - self->clock_at;
    self->clock_at = now;
}

void foreman_enter(foreman *self, const unit_result *result) {
    entry_effect effect = {.kind = ENTRY_IGNORED};
    pthread_mutex_lock(&self->lock);
    if (is_current(self, &result->order)) {
        advance_clock(self);
        double steps_left = ledger_steps_left(self->running);
        effect = ledger_enter(self->running, result);
        if (effect.kind == ENTRY_SUM)
            pace_add(&self->pace, steps_left - ledger_steps_left(self->running), result->cpu_s,
                     self->clock_at);
        self->has_ended = !is_running(self);
    }
    pthread_mutex_unlock(&self->lock);
    self->entries[effect.kind]++;
    if (effect.wants_audit || effect.kind == ENTRY_AUDIT_FAILED)
        crew_wake(self->crew);
    if (effect.kind == ENTRY_AUDIT_FAILED)
        log_event(self->options->log,
                  "job %s: worker %s gave a wrong sum for unit %" PRIu32
                  "; all of its results are discarded",
                  result->order.job, effect.culprit, result->order.unit);
}

static supply next_for_crew(void *context, assignment *given) {
    foreman *self = context;
    unit_order *order = &given->result.order;
    pthread_mutex_lock(&self->lock);
    *order = describe(self);
    bool found = is_running(self) && !self->paused &&
                 (ledger_take_audit(self->running, &order->unit) ||
                  (!self->options->nats && ledger_take_unit(self->running, &order->unit)));
    pthread_mutex_unlock(&self->lock);
    return found ? SUPPLY_READY : SUPPLY_NONE;
}

static bool is_wanted(void *context, const assignment *given) {
    foreman *self = context;
    pthread_mutex_lock(&self->lock);
    bool wanted = is_current(self, &given->result.order);
    pthread_mutex_unlock(&self->lock);
    return wanted;
}

// Requests hold memory only for a while, so a lack of it is no failure of the unit.
static void finish_for_crew(void *context, assignment *given, nq_status status) {
    foreman *self = context;
    unit_result *result = &given->result;
    if (status != NQ_NO_MEMORY) {
        memcpy(result->worker, SERVER_NAME, sizeof SERVER_NAME);
        result->failures = status != NQ_OK;
        result->reason = quote(span_of(nq_status_text(status)));
        foreman_enter(self, result);
        return;
    }
    pthread_mutex_lock(&self->lock);
    if (is_current(self, &result->order)) {
        ledger_put_back(self->running, result->order.unit);
        self->lacked_memory_at = monotonic_seconds();
    }
    pthread_mutex_unlock(&self->lock);
}

bool foreman_start(foreman *self, const options *chosen, const char *store_id, pool *workers,
                   const nq_budget *budget) {
    *self = (foreman){.options = chosen, .store_id = store_id, .lock = PTHREAD_MUTEX_INITIALIZER};
    self->crew = crew_start(workers, chosen->threads, chosen->kernel,
                            (crew_source){next_for_crew, is_wanted, finish_for_crew, self}, budget);
    return self->crew != NULL;
}

void foreman_free(foreman *self) {
    crew_release(self->crew);
    ledger_close(self->running);
}

void foreman_run(foreman *self, ledger *next) {
    pthread_mutex_lock(&self->lock);
    ledger *last = self->running;
    self->running = next;
    self->has_ended = next && !is_running(self);
    self->paused = false;
    self->clock_at = monotonic_seconds();
    self->lacked_memory_at = 0;
    self->pace = (pace){0};
    pthread_mutex_unlock(&self->lock);
    ledger_close(last);
    crew_wake(self->crew);
}

void foreman_pause(foreman *self, bool paused) {
    pthread_mutex_lock(&self->lock);
    advance_clock(self);
    if (self->paused)
        self->pace = (pace){0};
    self->paused = paused;
    pthread_mutex_unlock(&self->lock);
    crew_wake(self->crew);
}

bool foreman_take_changes(foreman *self, job_changes *changes) {
    pthread_mutex_lock(&self->lock);
    advance_clock(self);
    bool taken = ledger_take_changes(self->running, changes);
    pthread_mutex_unlock(&self->lock);
    return taken;
}

job_pulse foreman_pulse(foreman *self) {
    double now = monotonic_seconds();
    job_pulse pulse = {.running = true};
    pthread_mutex_lock(&self->lock);
    bool lacks_memory = self->lacked_memory_at > 0 && now < self->lacked_memory_at + MEMORY_NEWS_S;
    const job *running = ledger_job(self->running);
    bool only_audits = is_running(self) && running->units_done == running->units_total;
    (void)snprintf(pulse.detail, sizeof pulse.detail, "%s",
                   lacks_memory  ? "Some threads wait for memory. If that lasts, raise --memory."
                   : only_audits ? "Every unit has a sum. The server is recounting its sample."
                                 : self->hindrance);
    pulse.eta_s =
        only_audits ? -1 : pace_seconds_for(&self->pace, ledger_steps_left(self->running), now);
    pthread_mutex_unlock(&self->lock);
    return pulse;
}

unit_order foreman_job(foreman *self) {
    pthread_mutex_lock(&self->lock);
    unit_order order = describe(self);
    pthread_mutex_unlock(&self->lock);
    return order;
}

bool foreman_take_order(foreman *self, uint32_t window, unit_order *order) {
    pthread_mutex_lock(&self->lock);
    bool found = is_current(self, order) && !self->paused &&
                 ledger_units_out(self->running) < window &&
                 ledger_take_unit(self->running, &order->unit);
    pthread_mutex_unlock(&self->lock);
    return found;
}

void foreman_reconcile(foreman *self, const unit_order *of_job, const bool *queued) {
    pthread_mutex_lock(&self->lock);
    if (is_current(self, of_job))
        ledger_reconcile(self->running, queued);
    pthread_mutex_unlock(&self->lock);
}

void foreman_set_hindrance(foreman *self, const char *sentence) {
    pthread_mutex_lock(&self->lock);
    (void)snprintf(self->hindrance, sizeof self->hindrance, "%s", sentence);
    pthread_mutex_unlock(&self->lock);
}
