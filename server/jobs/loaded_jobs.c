#include "jobs/loaded_jobs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "process/log.h"

// How long a lack of memory is still reported. The runner tries again well within it.
static const double MEMORY_NOTICE_S = 2;
// How long only distrusted workers must have answered before that is reported.
static const double DISTRUST_NOTICE_S = 2;

// The functions down to describe_running need the lock.
static bool is_unfinished(unit_table *table) {
    return table && job_is_unfinished(unit_table_job(table));
}

static unit_table *find_unfinished(const loaded_jobs *self, const char *job_id) {
    for (size_t i = 0; i < self->count; i++)
        if (is_unfinished(self->tables[i]) && !strcmp(unit_table_job(self->tables[i])->id, job_id))
            return self->tables[i];
    return NULL;
}

// NULL unless the order matches an unfinished job in every field.
static unit_table *table_for(const loaded_jobs *self, const unit_order *order) {
    unit_table *table = find_unfinished(self, order->job);
    const job_row *job = table ? unit_table_job(table) : NULL;
    bool matches = job && strcmp(order->store, self->store_id) == 0 &&
                   order->plan_version == job->plan_version && order->n == job->n &&
                   order->unique == job->unique && order->unit < job->units_total;
    return matches ? table : NULL;
}

static void advance_clock(loaded_jobs *self) {
    double now = monotonic_seconds();
    if (is_unfinished(self->running) && !self->paused)
        unit_table_job(self->running)->elapsed_s += now - self->clock_at;
    self->clock_at = now;
}

static void note_result(loaded_jobs *self, const unit_result *result, const result_effect *effect,
                        double steps_done) {
    run_state *run = &self->run;
    if (effect->kind == RESULT_SUM) {
        eta_add_unit(&run->eta, steps_done, result->cpu_s, self->clock_at);
        run->distrusted[0] = '\0';
    } else if (effect->distrusted[0] && !run->distrusted[0]) {
        memcpy(run->distrusted, effect->distrusted, sizeof run->distrusted);
        run->distrusted_since = self->clock_at;
    }
}

static result_effect add_to_table(loaded_jobs *self, unit_table *table, const unit_result *result) {
    advance_clock(self);
    double steps_left = unit_table_steps_left(table);
    result_effect effect = unit_table_add_result(table, result);
    if (table == self->running)
        note_result(self, result, &effect, steps_left - unit_table_steps_left(table));
    for (size_t i = 0; i < self->count && effect.kind == RESULT_AUDIT_FAILED; i++)
        unit_table_distrust_name(self->tables[i], effect.distrusted);
    if (!is_unfinished(table))
        self->has_ended = true;
    return effect;
}

static unit_order describe_running(const loaded_jobs *self) {
    unit_order order = {0};
    if (!is_unfinished(self->running))
        return order;
    const job_row *job = unit_table_job(self->running);
    memcpy(order.store, self->store_id, sizeof order.store);
    memcpy(order.job, job->id, sizeof order.job);
    order.plan_version = job->plan_version;
    order.n = job->n;
    order.unique = job->unique;
    return order;
}

// ---- For the dispatcher ----

static void add_result(void *context, const unit_result *result) {
    loaded_jobs *self = context;
    result_effect effect = {.kind = RESULT_IGNORED};
    pthread_mutex_lock(&self->lock);
    unit_table *table = table_for(self, &result->order);
    if (table)
        effect = add_to_table(self, table, result);
    pthread_mutex_unlock(&self->lock);
    self->result_counts[effect.kind]++;
    if (effect.wants_audit || effect.kind == RESULT_AUDIT_FAILED)
        unit_runner_wake(self->runner);
    if (effect.kind == RESULT_AUDIT_FAILED)
        log_event(self->options->log,
                  "job %s: worker %s gave a wrong sum for unit %" PRIu32
                  "; all of its results are discarded",
                  result->order.job, effect.distrusted, result->order.unit);
}

static unit_order running_order(void *context) {
    loaded_jobs *self = context;
    pthread_mutex_lock(&self->lock);
    unit_order order = describe_running(self);
    pthread_mutex_unlock(&self->lock);
    return order;
}

static bool take_order(void *context, uint32_t window, unit_order *order) {
    loaded_jobs *self = context;
    pthread_mutex_lock(&self->lock);
    unit_table *table = table_for(self, order);
    bool found = table && table == self->running && !self->paused &&
                 unit_table_units_issued(table) < window &&
                 unit_table_take_unit(table, &order->unit);
    pthread_mutex_unlock(&self->lock);
    return found;
}

static void reconcile(void *context, const unit_order *of_job, const bool *queued) {
    loaded_jobs *self = context;
    pthread_mutex_lock(&self->lock);
    unit_table *table = table_for(self, of_job);
    if (table)
        unit_table_reconcile(table, queued);
    pthread_mutex_unlock(&self->lock);
}

static bool has_unfinished(void *context, const char *job_id) {
    loaded_jobs *self = context;
    pthread_mutex_lock(&self->lock);
    bool found = find_unfinished(self, job_id) != NULL;
    pthread_mutex_unlock(&self->lock);
    return found;
}

unit_feed loaded_jobs_feed(loaded_jobs *self) {
    return (unit_feed){self->store_id, running_order, take_order, reconcile,
                       has_unfinished, add_result,    self};
}

// ---- For the unit runner ----

static unit_supply next_unit(void *context, unit_assignment *given) {
    loaded_jobs *self = context;
    unit_order *order = &given->result.order;
    pthread_mutex_lock(&self->lock);
    *order = describe_running(self);
    bool is_issuing = is_unfinished(self->running) && !self->paused;
    given->is_audit = is_issuing && unit_table_take_audit(self->running, &order->unit);
    if (given->is_audit)
        given->expected_sum = unit_table_sum(self->running, order->unit);
    bool found = given->is_audit || (is_issuing && !self->dispatcher &&
                                     unit_table_take_unit(self->running, &order->unit));
    pthread_mutex_unlock(&self->lock);
    return found ? SUPPLY_READY : SUPPLY_NONE;
}

static unit_priority priority(void *context, const unit_assignment *given) {
    loaded_jobs *self = context;
    pthread_mutex_lock(&self->lock);
    const unit_table *table = table_for(self, &given->result.order);
    bool is_running = table == self->running;
    pthread_mutex_unlock(&self->lock);
    return !table ? UNIT_DROPPED : is_running ? UNIT_WANTED : UNIT_DEFERRED;
}

// Requests hold memory only for a while, so a lack of it is no failure of the unit.
static void finish_unit(void *context, unit_assignment *given, nq_status status) {
    loaded_jobs *self = context;
    unit_result *result = &given->result;
    if (status != NQ_NO_MEMORY) {
        memcpy(result->worker, SERVER_NAME, sizeof SERVER_NAME);
        result->failures = status != NQ_OK;
        result->reason =
            quote(span_of(given->tunings_differ ? "the counter's two tunings give different sums, "
                                                  "so it has a bug or this machine is faulty"
                                                : nq_status_text(status)));
        add_result(self, result);
        return;
    }
    pthread_mutex_lock(&self->lock);
    unit_table *table = table_for(self, &result->order);
    if (table) {
        unit_table_put_back(table, result->order.unit);
        self->run.lacked_memory_at = monotonic_seconds();
    }
    pthread_mutex_unlock(&self->lock);
}

bool loaded_jobs_start(loaded_jobs *self, const options *chosen, const char *store_id,
                       unit_dispatcher *dispatcher, pool *main_pool, const nq_budget *budget) {
    *self = (loaded_jobs){.options = chosen,
                          .store_id = store_id,
                          .dispatcher = dispatcher,
                          .lock = PTHREAD_MUTEX_INITIALIZER};
    self->runner = unit_runner_start(main_pool, chosen->threads, chosen->kernel,
                                     (unit_source){next_unit, priority, finish_unit, self}, budget);
    return self->runner != NULL;
}

void loaded_jobs_free(loaded_jobs *self) {
    unit_runner_release(self->runner);
    while (self->count)
        unit_table_close(self->tables[--self->count]);
}

// ---- For the job scheduler ----

// `count` if it is not loaded. Only the scheduler changes `tables`, so this needs no lock.
static size_t index_of(const loaded_jobs *self, int64_t number) {
    size_t i = 0;
    while (i < self->count && unit_table_job(self->tables[i])->number != number)
        i++;
    return i;
}

bool loaded_jobs_has(const loaded_jobs *self, int64_t number) {
    return index_of(self, number) < self->count;
}

void loaded_jobs_add(loaded_jobs *self, unit_table *table) {
    pthread_mutex_lock(&self->lock);
    self->tables[self->count++] = table;
    if (!is_unfinished(table))
        self->has_ended = true;
    pthread_mutex_unlock(&self->lock);
}

void loaded_jobs_remove(loaded_jobs *self, int64_t number) {
    size_t index = index_of(self, number);
    if (index == self->count)
        return;
    unit_table *removed = self->tables[index];
    pthread_mutex_lock(&self->lock);
    self->tables[index] = self->tables[--self->count];
    if (self->running == removed)
        self->running = NULL;
    pthread_mutex_unlock(&self->lock);
    unit_table_close(removed);
}

void loaded_jobs_run(loaded_jobs *self, int64_t number) {
    size_t index = index_of(self, number);
    unit_table *next = index < self->count ? self->tables[index] : NULL;
    pthread_mutex_lock(&self->lock);
    advance_clock(self);
    if (next != self->running)
        self->run = (run_state){0};
    self->running = next;
    pthread_mutex_unlock(&self->lock);
}

void loaded_jobs_pause(loaded_jobs *self, bool paused) {
    pthread_mutex_lock(&self->lock);
    advance_clock(self);
    if (self->paused)
        self->run.eta = (eta_estimator){0};
    self->paused = paused;
    pthread_mutex_unlock(&self->lock);
    unit_runner_wake(self->runner);
}

bool loaded_jobs_take_changes(loaded_jobs *self, int64_t number, job_changes *changes) {
    pthread_mutex_lock(&self->lock);
    advance_clock(self);
    bool taken = unit_table_take_changes(self->tables[index_of(self, number)], changes);
    pthread_mutex_unlock(&self->lock);
    return taken;
}

// Needs the lock. `status` comes with the dispatcher's reason to wait, if it has one.
static void describe_progress(const loaded_jobs *self, live_status *status) {
    const run_state *run = &self->run;
    const job_row *job = unit_table_job(self->running);
    double now = monotonic_seconds();
    bool only_audits = job_is_unfinished(job) && job->units_done == job->units_total;
    if (!only_audits)
        status->eta_s = eta_seconds(&run->eta, unit_table_steps_left(self->running), now);
    if (run->lacked_memory_at > 0 && now < run->lacked_memory_at + MEMORY_NOTICE_S)
        (void)snprintf(status->detail, sizeof status->detail,
                       "Some threads wait for memory. If that lasts, raise --memory.");
    else if (only_audits)
        (void)snprintf(status->detail, sizeof status->detail,
                       "Every unit has a sum. The server is recounting its sample.");
    else if (!status->detail[0] && run->distrusted[0] &&
             now > run->distrusted_since + DISTRUST_NOTICE_S)
        (void)snprintf(status->detail, sizeof status->detail,
                       "Waiting for a sum from a trusted worker: %s is distrusted, so its results "
                       "are ignored. Start another worker, or mend that one and give it a new "
                       "--name.",
                       run->distrusted);
}

live_status loaded_jobs_status(loaded_jobs *self, int64_t number) {
    const job_row *running = self->running ? unit_table_job(self->running) : NULL;
    live_status status = {.running = running && running->number == number, .eta_s = -1};
    if (!status.running) {
        if (running)
            (void)snprintf(status.detail, sizeof status.detail,
                           "Waiting for the job of n = %" PRIu32
                           ": one job runs at a time, the smallest board first.",
                           running->n);
        return status;
    }
    if (self->dispatcher)
        self->dispatcher->wait_reason(self->dispatcher, status.detail);
    pthread_mutex_lock(&self->lock);
    describe_progress(self, &status);
    pthread_mutex_unlock(&self->lock);
    return status;
}
