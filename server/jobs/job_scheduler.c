#include "jobs/job_scheduler.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include "plan.h"
#include "process/log.h"

// A crash loses the units of at most one interval. If only the elapsed time has changed, it is
// saved less often.
static const double SAVE_INTERVAL_S = 0.25, CLOCK_INTERVAL_S = 5;

bool job_scheduler_is_due(const job_scheduler *self) {
    return monotonic_seconds() >= self->due_at || (self->running.has_ended && !self->paused);
}

bool job_scheduler_refresh(job_scheduler *self) {
    job_list fresh;
    if (!store_list_jobs(&self->store, &fresh))
        return false;
    pthread_mutex_lock(&self->list_lock);
    self->list.count = fresh.count;
    memcpy(self->list.jobs, fresh.jobs, fresh.count * sizeof *fresh.jobs);
    pthread_mutex_unlock(&self->list_lock);
    return true;
}

static void unload(job_scheduler *self) {
    job_changes_free(&self->unsaved);
    running_job_replace(&self->running, NULL);
    self->is_loaded = false;
}

static void log_end(const job_scheduler *self, const job_row *ended) {
    log_style style = self->running.options->log;
    char count[NQ_COUNT_TEXT_SIZE];
    if (!ended->counted)
        log_event(style, "job %s failed: %s", ended->id, ended->failure);
    else if (style != LOG_OFF)
        log_event(style, "job %s is done: n = %" PRIu32 " has %s%s solutions", ended->id, ended->n,
                  nq_count_text(ended->count, count), ended->unique ? " unique" : "");
}

// This and the next two return what went wrong, or NULL.
static const char *save(job_scheduler *self) {
    job_changes *changes = &self->unsaved;
    if (!self->is_loaded)
        return NULL;
    bool is_retry = changes->units != NULL;
    if (!is_retry && !running_job_take_changes(&self->running, changes))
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

static const char *load(job_scheduler *self, const job_row *chosen) {
    uint64_t secret;
    if (getrandom(&secret, sizeof secret, 0) != sizeof secret)
        return "the system gives no random numbers";
    unit_table *loaded = unit_table_open(chosen, secret, self->budget);
    if (!loaded)
        return nq_status_text(NQ_NO_MEMORY);
    bool was_read =
        store_visit_workers(&self->store, chosen, UINT32_MAX, unit_table_restore_worker, loaded) &&
        store_visit_units(&self->store, chosen, 0, NQ_MAX_UNITS, unit_table_restore_unit, loaded);
    if (!was_read || !unit_table_start(loaded)) {
        unit_table_close(loaded);
        return was_read ? nq_status_text(NQ_NO_MEMORY) : self->store.database.error;
    }
    running_job_replace(&self->running, loaded);
    self->is_loaded = true;
    self->saved_at = monotonic_seconds();
    return NULL;
}

// The smallest board goes first. Each size takes several times as long as the one before, so all
// smaller jobs together delay a job little, while one larger job could delay it for years.
static const char *choose(job_scheduler *self) {
    if (!job_scheduler_refresh(self))
        return self->store.database.error;
    const job_row *best = NULL;
    for (const job_row *each = self->list.jobs; each < self->list.jobs + self->list.count; each++)
        if (job_is_unfinished(each) && (!best || each->n < best->n))
            best = each;
    int64_t number = best ? best->number : 0;
    if (self->is_loaded && number != self->running_number)
        unload(self);
    self->running_number = number;
    return best && !self->is_loaded ? load(self, best) : NULL;
}

static void set_pause_reason(job_scheduler *self, const char *pause_reason) {
    log_style style = self->running.options->log;
    if (pause_reason && strcmp(pause_reason, self->pause_reason) != 0)
        log_event(style, "jobs are paused: %s", pause_reason);
    else if (!pause_reason && self->paused)
        log_event(style, "jobs go on");
    (void)snprintf(self->pause_reason, sizeof self->pause_reason, "%s",
                   pause_reason ? pause_reason : "");
    self->paused = pause_reason != NULL;
    running_job_pause(&self->running, pause_reason != NULL);
}

void job_scheduler_step(job_scheduler *self) {
    const char *pause_reason = save(self);
    if (!pause_reason)
        pause_reason = choose(self);
    set_pause_reason(self, pause_reason);
    self->due_at =
        pause_reason || self->is_loaded ? monotonic_seconds() + SAVE_INTERVAL_S : INFINITY;
}

bool job_scheduler_add(job_scheduler *self, const job_row *wanted) {
    if (!store_add_job(&self->store, wanted))
        return false;
    job_scheduler_step(self);
    return true;
}

bool job_scheduler_retry(job_scheduler *self, const job_row *failed) {
    if (!store_retry_job(&self->store, failed))
        return false;
    job_scheduler_step(self);
    return true;
}

bool job_scheduler_delete(job_scheduler *self, const job_row *deleted) {
    if (!store_delete_job(&self->store, deleted))
        return false;
    if (deleted->number == self->running_number)
        unload(self);
    job_scheduler_step(self);
    (void)job_scheduler_refresh(
        self); // a step that pauses reads no list; a failure here pauses the next
    return true;
}

live_status job_scheduler_status(job_scheduler *self, const job_row *listed) {
    live_status status = {.eta_s = -1, .paused = self->paused && job_is_unfinished(listed)};
    if (status.paused)
        (void)snprintf(status.detail, sizeof status.detail,
                       "Paused: %s. It goes on by itself once that is mended.", self->pause_reason);
    else if (self->is_loaded && listed->number == self->running_number)
        status = running_job_status(&self->running);
    return status;
}

void job_scheduler_save(job_scheduler *self) {
    self->saved_at = -INFINITY;
    (void)save(self);
}

void job_scheduler_close(job_scheduler *self) {
    job_scheduler_save(self);
    job_changes_free(&self->unsaved);
    store_close(&self->store);
}
