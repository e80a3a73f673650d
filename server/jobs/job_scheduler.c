#include "jobs/job_scheduler.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include "plan.h"
#include "process/log.h"

// A crash loses the units of at most one interval. Time alone is worth saving less often.
static const double SAVE_INTERVAL_S = 0.25, CLOCK_INTERVAL_S = 5;

bool keeper_is_due(const keeper *self) {
    return monotonic_seconds() >= self->due_at || (self->foreman.has_ended && !self->paused);
}

bool keeper_refresh(keeper *self) {
    job_list fresh;
    if (!store_list_jobs(&self->store, &fresh))
        return false;
    pthread_mutex_lock(&self->list_lock);
    self->list.count = fresh.count;
    memcpy(self->list.jobs, fresh.jobs, fresh.count * sizeof *fresh.jobs);
    pthread_mutex_unlock(&self->list_lock);
    return true;
}

static void unload(keeper *self) {
    job_changes_free(&self->unsaved);
    foreman_run(&self->foreman, NULL);
    self->is_loaded = false;
}

static void log_end(const keeper *self, const job *ended) {
    log_style style = self->foreman.options->log;
    char count[NQ_COUNT_TEXT_SIZE];
    if (!ended->counted)
        log_event(style, "job %s failed: %s", ended->id, ended->failure);
    else if (style != LOG_OFF)
        log_event(style, "job %s is done: n = %" PRIu32 " has %s%s solutions", ended->id, ended->n,
                  nq_count_text(ended->count, count), ended->unique ? " unique" : "");
}

// This and the next two return what went wrong, or NULL.
static const char *save(keeper *self) {
    job_changes *changes = &self->unsaved;
    if (!self->is_loaded)
        return NULL;
    bool is_retry = changes->units != NULL;
    if (!is_retry && !foreman_take_changes(&self->foreman, changes))
        return nq_status_text(NQ_NO_MEMORY);
    bool has_ended = !job_is_unfinished(&changes->job);
    if (is_retry || has_ended || changes->unit_count || changes->worker_count ||
        monotonic_seconds() >= self->saved_at + CLOCK_INTERVAL_S) {
        if (!store_save(&self->store, changes))
            return self->store.database.error;
        self->saved_at = monotonic_seconds();
    }
    if (has_ended) {
        log_end(self, &changes->job);
        unload(self);
    }
    job_changes_free(changes);
    return NULL;
}

static const char *load(keeper *self, const job *chosen) {
    uint64_t secret;
    if (getrandom(&secret, sizeof secret, 0) != sizeof secret)
        return "the system gives no random numbers";
    ledger *loaded = ledger_open(chosen, secret, self->budget);
    if (!loaded)
        return nq_status_text(NQ_NO_MEMORY);
    bool was_read =
        store_visit_workers(&self->store, chosen, UINT32_MAX, ledger_restore_worker, loaded) &&
        store_visit_units(&self->store, chosen, 0, NQ_MAX_UNITS, ledger_restore_unit, loaded);
    if (!was_read || !ledger_start(loaded)) {
        ledger_close(loaded);
        return was_read ? nq_status_text(NQ_NO_MEMORY) : self->store.database.error;
    }
    foreman_run(&self->foreman, loaded);
    self->is_loaded = true;
    self->saved_at = monotonic_seconds();
    return NULL;
}

// The smallest board goes first. Each size takes several times as long as the one before, so all
// smaller jobs together delay a job little, while one larger job could delay it for years.
static const char *choose(keeper *self) {
    if (!keeper_refresh(self))
        return self->store.database.error;
    const job *best = NULL;
    for (const job *each = self->list.jobs; each < self->list.jobs + self->list.count; each++)
        if (job_is_unfinished(each) && (!best || each->n < best->n))
            best = each;
    int64_t number = best ? best->number : 0;
    if (self->is_loaded && number != self->running_number)
        unload(self);
    self->running_number = number;
    return best && !self->is_loaded ? load(self, best) : NULL;
}

static void note_trouble(keeper *self, const char *trouble) {
    log_style style = self->foreman.options->log;
    if (trouble && strcmp(trouble, self->trouble) != 0)
        log_event(style, "jobs are paused: %s", trouble);
    else if (!trouble && self->paused)
        log_event(style, "jobs go on");
    (void)snprintf(self->trouble, sizeof self->trouble, "%s", trouble ? trouble : "");
    self->paused = trouble != NULL;
    foreman_pause(&self->foreman, trouble != NULL);
}

void keeper_step(keeper *self) {
    const char *trouble = save(self);
    if (!trouble)
        trouble = choose(self);
    note_trouble(self, trouble);
    self->due_at = trouble || self->is_loaded ? monotonic_seconds() + SAVE_INTERVAL_S : INFINITY;
}

bool keeper_delete(keeper *self, const job *doomed) {
    if (!store_delete_job(&self->store, doomed))
        return false;
    if (doomed->number == self->running_number)
        unload(self);
    keeper_step(self);
    (void)keeper_refresh(self); // a step that pauses reads no list; a failure here pauses the next
    return true;
}

job_pulse keeper_pulse(keeper *self, const job *listed) {
    job_pulse pulse = {.eta_s = -1, .paused = self->paused && job_is_unfinished(listed)};
    if (pulse.paused)
        (void)snprintf(pulse.detail, sizeof pulse.detail,
                       "Paused: %s. It goes on by itself once that is mended.", self->trouble);
    else if (self->is_loaded && listed->number == self->running_number)
        pulse = foreman_pulse(&self->foreman);
    return pulse;
}

void keeper_save(keeper *self) {
    self->saved_at = -INFINITY;
    (void)save(self);
}

void keeper_close(keeper *self) {
    keeper_save(self);
    job_changes_free(&self->unsaved);
    store_close(&self->store);
}
