#include "jobs/jobs.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cluster/cluster.h"
#include "process/budget.h"
#include "process/log.h"
#include "process/metrics.h"
#include "process/timed_join.h"
#include "routes/jobs/jobs.h"

enum { MAX_WAITING_ERRANDS = 256 };

struct jobs {
    const options *options;
    const nq_budget *memory;
    budget share; // of the memory, so that a job leaves room for requests
    keeper keeper;
    pool *desk; // NULL without a store
    dispatcher *dispatcher;
    char absence[START_ERROR_SIZE]; // why there is no store
    bool stopped, stalled;
};

// The keeper's steps, as background work on the desk.
typedef struct {
    work base;
    keeper *keeper;
} keeping;

static bool take_step(work *base, void **piece) {
    return keeper_is_due(((keeping *)base)->keeper) && work_take_serial(base, piece);
}

static void run_step(work *base, void *piece) {
    (void)piece;
    keeper_step(((keeping *)base)->keeper);
}

static bool open_desk(jobs *self) {
    static const work_type type = {take_step, run_step, work_give_serial, NULL};
    self->desk = pool_start((pool_size){.threads = 1, .cpus = 1, .queue = MAX_WAITING_ERRANDS});
    keeping *steps = self->desk ? work_create(&type, sizeof *steps, NULL) : NULL;
    if (!steps)
        return false;
    steps->keeper = &self->keeper;
    bool added = pool_add_background(self->desk, &steps->base);
    work_release(&steps->base);
    return added;
}

static bool open_store(jobs *self) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    char directory[PATH_MAX];
    if (self->options->data_dir)
        return store_open(&self->keeper.store, self->options->data_dir, self->absence);
    if (state && state[0] == '/')
        (void)snprintf(directory, sizeof directory, "%s/nqueens", state);
    else if (home && home[0])
        (void)snprintf(directory, sizeof directory, "%s/.local/state/nqueens", home);
    else
        return !snprintf(self->absence, sizeof self->absence,
                         "neither XDG_STATE_HOME nor HOME is set: name a --data-dir");
    return store_open(&self->keeper.store, directory, self->absence);
}

// The first step comes before the threads: finished counts must be known to the first request, and
// the job must be running when the results that waited for it arrive.
static bool start(jobs *self, pool *workers, char error[START_ERROR_SIZE]) {
    keeper *books = &self->keeper;
    bool started =
        foreman_start(&books->foreman, self->options, books->store.id, workers, books->budget);
    if (started)
        keeper_step(books);
    if (started && open_desk(self) &&
        (!self->dispatcher || dispatcher_start(self->dispatcher, &books->foreman)))
        return true;
    (void)snprintf(error, START_ERROR_SIZE, "cannot start the jobs: %s", strerror(errno));
    return false;
}

static bool prepare(jobs *self, pool *workers, char error[START_ERROR_SIZE]) {
    const options *chosen = self->options;
    if (chosen->nats) {
        self->dispatcher = dispatcher_create(chosen, error);
        if (!self->dispatcher)
            return false;
    }
    if (open_store(self))
        return start(self, workers, error);
    memcpy(error, self->absence, START_ERROR_SIZE);
    if (!chosen->data_dir)
        log_event(chosen->log, "/jobs is unavailable: %s", self->absence);
    return !chosen->data_dir;
}

jobs *jobs_open(const options *chosen, pool *workers, const nq_budget *memory,
                char error[START_ERROR_SIZE]) {
    jobs *self = calloc(1, sizeof *self);
    if (!self) {
        (void)snprintf(error, START_ERROR_SIZE, "cannot start the jobs: %s", strerror(errno));
        return NULL;
    }
    self->options = chosen;
    self->memory = memory;
    budget_init(&self->share, ((size_t)chosen->memory_mib << 20) / 4 * 3, memory);
    self->keeper.budget = &self->share.hooks;
    self->keeper.list_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    if (prepare(self, workers, error))
        return self;
    pool_stop(workers);
    jobs_free(self);
    return NULL;
}

reply *jobs_refusal(const jobs *self) {
    if (self->desk)
        return NULL;
    return refuse(ERROR_UNAVAILABLE, NULL, "This server keeps no jobs, because %s.", self->absence);
}

work *jobs_errand(jobs *self, errand_kind kind, span id, request_text *request) {
    return errand_create(&self->keeper, kind, id, request, self->memory);
}

pool *jobs_desk(const jobs *self) {
    return self->desk;
}

bool jobs_recall(void *context, uint32_t n, bool unique, known_count *known) {
    keeper *books = &((jobs *)context)->keeper;
    bool found = false;
    pthread_mutex_lock(&books->list_lock);
    for (size_t i = 0; i < books->list.count && !found; i++) {
        const job *each = &books->list.jobs[i];
        found = each->counted && each->n == n && each->unique == unique;
        if (found)
            *known = (known_count){each->count, each->elapsed_s, each->cpu_s};
    }
    pthread_mutex_unlock(&books->list_lock);
    return found;
}

static void write_list_metrics(keeper *books, buffer *out) {
    unsigned unfinished = 0, done = 0, failed = 0, units_left = 0;
    pthread_mutex_lock(&books->list_lock);
    for (const job *each = books->list.jobs; each < books->list.jobs + books->list.count; each++) {
        ++*(job_is_unfinished(each) ? &unfinished : each->counted ? &done : &failed);
        units_left += job_is_unfinished(each) ? each->units_total - each->units_done : 0;
    }
    pthread_mutex_unlock(&books->list_lock);
    metrics_write_gauge(out, "jobs_unfinished", "Jobs that are queued or running.", unfinished);
    metrics_write_gauge(out, "jobs_done", "Jobs that have their count.", done);
    metrics_write_gauge(out, "jobs_failed", "Jobs that have failed.", failed);
    metrics_write_gauge(out, "job_units_left", "Units that unfinished jobs lack.", units_left);
}

void jobs_write_metrics(jobs *self, buffer *out) {
    static const struct {
        const char *name, *help;
    } counters[ENTRY_KINDS] = {
        [ENTRY_IGNORED] = {"job_results_ignored_total",
                           "Results that were stray, duplicate, malformed or distrusted."},
        [ENTRY_SUM] = {"job_units_total", "Unit sums taken in."},
        [ENTRY_FAILURE] = {"job_unit_failures_total", "Reports that a unit failed."},
        [ENTRY_AUDIT_PASSED] = {"job_audits_passed_total", "Recounts that agreed with a worker."},
        [ENTRY_AUDIT_FAILED] = {"job_audits_failed_total", "Recounts that did not."},
    };
    metrics_write_gauge(out, "job_store_open", "1 if the server has a job store.", !!self->desk);
    metrics_write_gauge(out, "jobs_paused", "1 while progress cannot be saved.",
                        self->keeper.paused);
    write_list_metrics(&self->keeper, out);
    for (entry_kind kind = 0; kind < ENTRY_KINDS; kind++)
        metrics_write_counter(out, counters[kind].name, counters[kind].help,
                              (double)self->keeper.foreman.entries[kind]);
    if (self->dispatcher)
        metrics_write_gauge(out, "broker_connected", "1 while the broker answers.",
                            dispatcher_is_connected(self->dispatcher));
}

void jobs_sweep(jobs *self) {
    if (!self->desk)
        return;
    pool_sweep(self->desk);
    if (keeper_is_due(&self->keeper))
        pool_wake(self->desk);
}

// The desk dismisses its waiters before it waits for its thread, so they never hang on a stall.
static void *stop(void *context) {
    jobs *self = context;
    if (self->desk)
        pool_stop(self->desk);
    if (self->dispatcher) {
        keeper_save(&self->keeper); // in case the broker stalls
        dispatcher_stop(self->dispatcher);
    }
    keeper_close(&self->keeper);
    return NULL;
}

void jobs_stop(jobs *self) {
    pthread_t stopper;
    if (self->stopped)
        return;
    self->stopped = true;
    if (pthread_create(&stopper, NULL, stop, self) == 0)
        self->stalled = !timed_join(stopper);
    else
        stop(self);
}

void jobs_free(jobs *self) {
    if (!self)
        return;
    jobs_stop(self);
    if (self->stalled) { // a thread still uses all of this; the store survives it as it does a
                         // crash
        log_event(self->options->log, "not waiting any longer for the disk or the broker");
        _exit(EXIT_SUCCESS);
    }
    dispatcher_free(self->dispatcher);
    pool_free(self->desk);
    foreman_free(&self->keeper.foreman);
    free(self);
}
