#include "jobs/loaded_jobs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "process/log.h"

// How long a lack of memory is still reported. The runner tries again well within it.
static const double MEMORY_NOTICE_S = 2;

static bool is_running(const running_job *self) {
    return self->table && job_is_unfinished(unit_table_job(self->table));
}

static unit_order describe(const running_job *self) {
    unit_order order = {0};
    if (!is_running(self))
        return order;
    const job_row *running = unit_table_job(self->table);
    memcpy(order.store, self->store_id, sizeof order.store);
    memcpy(order.job, running->id, sizeof order.job);
    order.plan_version = running->plan_version;
    order.n = running->n;
    order.unique = running->unique;
    return order;
}

static bool is_current(const running_job *self, const unit_order *order) {
    if (!is_running(self))
        return false;
    const job_row *running = unit_table_job(self->table);
    return strcmp(order->store, self->store_id) == 0 && strcmp(order->job, running->id) == 0 &&
           order->plan_version == running->plan_version && order->n == running->n &&
           order->unique == running->unique && order->unit < running->units_total;
}

static void advance_clock(running_job *self) {
    double now = monotonic_seconds();
    if (is_running(self) && !self->paused)
        unit_table_job(self->table)->elapsed_s += now - self->clock_at;
    self->clock_at = now;
}

static void add_result(void *context, const unit_result *result) {
    running_job *self = context;
    result_effect effect = {.kind = RESULT_IGNORED};
    pthread_mutex_lock(&self->lock);
    if (is_current(self, &result->order)) {
        advance_clock(self);
        double steps_left = unit_table_steps_left(self->table);
        effect = unit_table_add_result(self->table, result);
        if (effect.kind == RESULT_SUM)
            eta_add_unit(&self->eta, steps_left - unit_table_steps_left(self->table), result->cpu_s,
                         self->clock_at);
        self->has_ended = !is_running(self);
    }
    pthread_mutex_unlock(&self->lock);
    self->result_counts[effect.kind]++;
    if (effect.wants_audit || effect.kind == RESULT_AUDIT_FAILED)
        unit_runner_wake(self->runner);
    if (effect.kind == RESULT_AUDIT_FAILED)
        log_event(self->options->log,
                  "job %s: worker %s gave a wrong sum for unit %" PRIu32
                  "; all of its results are discarded",
                  result->order.job, effect.wrong_worker, result->order.unit);
}

static unit_supply next_unit(void *context, unit_assignment *given) {
    running_job *self = context;
    unit_order *order = &given->result.order;
    pthread_mutex_lock(&self->lock);
    *order = describe(self);
    bool found = is_running(self) && !self->paused &&
                 (unit_table_take_audit(self->table, &order->unit) ||
                  (!self->options->nats && unit_table_take_unit(self->table, &order->unit)));
    pthread_mutex_unlock(&self->lock);
    return found ? SUPPLY_READY : SUPPLY_NONE;
}

static bool is_wanted(void *context, const unit_assignment *given) {
    running_job *self = context;
    pthread_mutex_lock(&self->lock);
    bool wanted = is_current(self, &given->result.order);
    pthread_mutex_unlock(&self->lock);
    return wanted;
}

// Requests hold memory only for a while, so a lack of it is no failure of the unit.
static void finish_unit(void *context, unit_assignment *given, nq_status status) {
    running_job *self = context;
    unit_result *result = &given->result;
    if (status != NQ_NO_MEMORY) {
        memcpy(result->worker, SERVER_NAME, sizeof SERVER_NAME);
        result->failures = status != NQ_OK;
        result->reason = quote(span_of(nq_status_text(status)));
        add_result(self, result);
        return;
    }
    pthread_mutex_lock(&self->lock);
    if (is_current(self, &result->order)) {
        unit_table_put_back(self->table, result->order.unit);
        self->lacked_memory_at = monotonic_seconds();
    }
    pthread_mutex_unlock(&self->lock);
}

bool running_job_start(running_job *self, const options *chosen, const char *store_id,
                       pool *main_pool, const nq_budget *budget) {
    *self =
        (running_job){.options = chosen, .store_id = store_id, .lock = PTHREAD_MUTEX_INITIALIZER};
    self->runner =
        unit_runner_start(main_pool, chosen->threads, chosen->kernel,
                          (unit_source){next_unit, is_wanted, finish_unit, self}, budget);
    return self->runner != NULL;
}

void running_job_free(running_job *self) {
    unit_runner_release(self->runner);
    unit_table_close(self->table);
}

void running_job_replace(running_job *self, unit_table *next) {
    pthread_mutex_lock(&self->lock);
    unit_table *last = self->table;
    self->table = next;
    self->has_ended = next && !is_running(self);
    self->paused = false;
    self->clock_at = monotonic_seconds();
    self->lacked_memory_at = 0;
    self->eta = (eta_estimator){0};
    pthread_mutex_unlock(&self->lock);
    unit_table_close(last);
    unit_runner_wake(self->runner);
}

void running_job_pause(running_job *self, bool paused) {
    pthread_mutex_lock(&self->lock);
    advance_clock(self);
    if (self->paused)
        self->eta = (eta_estimator){0};
    self->paused = paused;
    pthread_mutex_unlock(&self->lock);
    unit_runner_wake(self->runner);
}

bool running_job_take_changes(running_job *self, job_changes *changes) {
    pthread_mutex_lock(&self->lock);
    advance_clock(self);
    bool taken = unit_table_take_changes(self->table, changes);
    pthread_mutex_unlock(&self->lock);
    return taken;
}

live_status running_job_status(running_job *self) {
    double now = monotonic_seconds();
    live_status status = {.running = true};
    pthread_mutex_lock(&self->lock);
    bool lacks_memory =
        self->lacked_memory_at > 0 && now < self->lacked_memory_at + MEMORY_NOTICE_S;
    const job_row *running = unit_table_job(self->table);
    bool only_audits = is_running(self) && running->units_done == running->units_total;
    (void)snprintf(status.detail, sizeof status.detail, "%s",
                   lacks_memory  ? "Some threads wait for memory. If that lasts, raise --memory."
                   : only_audits ? "Every unit has a sum. The server is recounting its sample."
                                 : self->wait_reason);
    status.eta_s =
        only_audits ? -1 : eta_seconds(&self->eta, unit_table_steps_left(self->table), now);
    pthread_mutex_unlock(&self->lock);
    return status;
}

static unit_order running_order(void *context) {
    running_job *self = context;
    pthread_mutex_lock(&self->lock);
    unit_order order = describe(self);
    pthread_mutex_unlock(&self->lock);
    return order;
}

static bool take_order(void *context, uint32_t window, unit_order *order) {
    running_job *self = context;
    pthread_mutex_lock(&self->lock);
    bool found = is_current(self, order) && !self->paused &&
                 unit_table_units_issued(self->table) < window &&
                 unit_table_take_unit(self->table, &order->unit);
    pthread_mutex_unlock(&self->lock);
    return found;
}

static void reconcile(void *context, const unit_order *of_job, const bool *queued) {
    running_job *self = context;
    pthread_mutex_lock(&self->lock);
    if (is_current(self, of_job))
        unit_table_reconcile(self->table, queued);
    pthread_mutex_unlock(&self->lock);
}

static void set_wait_reason(void *context, const char *sentence) {
    running_job *self = context;
    pthread_mutex_lock(&self->lock);
    (void)snprintf(self->wait_reason, sizeof self->wait_reason, "%s", sentence);
    pthread_mutex_unlock(&self->lock);
}

unit_feed running_job_feed(running_job *self) {
    return (unit_feed){self->store_id, running_order,   take_order, reconcile,
                       add_result,     set_wait_reason, self};
}
