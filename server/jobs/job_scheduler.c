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
    return monotonic_seconds() >= self->due_at || (self->loaded.has_ended && !self->paused);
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

static void log_end(const job_scheduler *self, const job_row *ended) {
    log_style style = self->loaded.options->log;
    char count[NQ_COUNT_TEXT_SIZE];
    if (!ended->counted)
        log_event(style, "job %s failed: %s", ended->id, ended->failure);
    else if (style != LOG_OFF)
        log_event(style, "job %s is done: n = %" PRIu32 " has %s%s solutions", ended->id, ended->n,
                  nq_count_text(ended->count, count), ended->unique ? " unique" : "");
}

// This and the functions down to `choose` return what went wrong, or NULL.
static const char *write_unsaved(job_scheduler *self) {
    const job_row *job = &self->unsaved.job;
    if (!store_save(&self->store, &self->unsaved))
        return self->store.database.error;
    if (!job_is_unfinished(job)) {
        log_end(self, job);
        loaded_jobs_remove(&self->loaded, job->number);
    }
    job_changes_free(&self->unsaved);
    return NULL;
}

// Progress can change by itself, when a new version has other estimates of the units' work.
static const char *save_job(job_scheduler *self, const job_row *stored, double clock_interval_s) {
    job_changes *changes = &self->unsaved;
    if (!loaded_jobs_take_changes(&self->loaded, stored->number, changes))
        return nq_status_text(NQ_NO_MEMORY);
    if (changes->unit_count || changes->worker_count || !job_is_unfinished(&changes->job) ||
        changes->job.progress != stored->progress ||
        changes->job.elapsed_s > stored->elapsed_s + clock_interval_s)
        return write_unsaved(self);
    job_changes_free(changes);
    return NULL;
}

static const char *save(job_scheduler *self, double clock_interval_s) {
    self->loaded.has_ended = false;
    const char *error = self->unsaved.units ? write_unsaved(self) : NULL;
    for (size_t i = 0; i < self->list.count && !error; i++)
        if (loaded_jobs_has(&self->loaded, self->list.jobs[i].number))
            error = save_job(self, &self->list.jobs[i], clock_interval_s);
    return error;
}

static const char *load(job_scheduler *self, const job_row *chosen) {
    if (loaded_jobs_has(&self->loaded, chosen->number))
        return NULL;
    uint64_t secret;
    if (getrandom(&secret, sizeof secret, 0) != sizeof secret)
        return "the system gives no random numbers";
    unit_table *table = unit_table_open(chosen, secret, self->budget);
    if (!table)
        return nq_status_text(NQ_NO_MEMORY);
    bool was_read =
        store_visit_workers(&self->store, chosen, UINT32_MAX, unit_table_restore_worker, table) &&
        store_visit_units(&self->store, chosen, 0, NQ_MAX_UNITS, unit_table_restore_unit, table);
    if (!was_read || !unit_table_start(table)) {
        unit_table_close(table);
        return was_read ? nq_status_text(NQ_NO_MEMORY) : self->store.database.error;
    }
    loaded_jobs_add(&self->loaded, table);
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
    const char *error = best ? load(self, best) : NULL;
    loaded_jobs_run(&self->loaded, best ? best->number : 0);
    // A queued job is loaded for the results of units that workers still hold. If that fails,
    // those units are only counted again.
    for (size_t i = 0; i < self->list.count && !error; i++)
        if (job_is_unfinished(&self->list.jobs[i]))
            (void)load(self, &self->list.jobs[i]);
    return error;
}

static void set_pause_reason(job_scheduler *self, const char *pause_reason) {
    log_style style = self->loaded.options->log;
    if (pause_reason && strcmp(pause_reason, self->pause_reason) != 0)
        log_event(style, "jobs are paused: %s", pause_reason);
    else if (!pause_reason && self->paused)
        log_event(style, "jobs go on");
    (void)snprintf(self->pause_reason, sizeof self->pause_reason, "%s",
                   pause_reason ? pause_reason : "");
    self->paused = pause_reason != NULL;
    loaded_jobs_pause(&self->loaded, pause_reason != NULL);
}

void job_scheduler_step(job_scheduler *self) {
    const char *pause_reason = save(self, CLOCK_INTERVAL_S);
    if (!pause_reason)
        pause_reason = choose(self);
    set_pause_reason(self, pause_reason);
    self->due_at =
        pause_reason || self->loaded.count ? monotonic_seconds() + SAVE_INTERVAL_S : INFINITY;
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
    if (deleted->number == self->unsaved.job.number)
        job_changes_free(&self->unsaved);
    loaded_jobs_remove(&self->loaded, deleted->number);
    job_scheduler_step(self);
    // A step that pauses does not read the list. If this fails too, the next step says why.
    (void)job_scheduler_refresh(self);
    return true;
}

live_status job_scheduler_status(job_scheduler *self, const job_row *listed) {
    live_status status = {.eta_s = -1, .paused = self->paused && job_is_unfinished(listed)};
    if (status.paused)
        (void)snprintf(status.detail, sizeof status.detail,
                       "Paused: %s. It goes on by itself once that is mended.", self->pause_reason);
    else if (job_is_unfinished(listed))
        status = loaded_jobs_status(&self->loaded, listed->number);
    return status;
}

void job_scheduler_save(job_scheduler *self) {
    (void)save(self, 0);
}

void job_scheduler_close(job_scheduler *self) {
    job_scheduler_save(self);
    job_changes_free(&self->unsaved);
    store_close(&self->store);
}
