#include "jobs/backend.h"

static job_scheduler *scheduler_of(const job_backend *base) {
    return ((const store_backend *)base)->scheduler;
}

static const job_row *row_of(const job_backend *base, const job_view *view) {
    const store_backend *self = (const store_backend *)base;
    return &self->scheduler->list.jobs[view - self->views];
}

static job_view view_of(const job_row *row, const live_status *status) {
    job_state state = row->counted      ? JOB_DONE
                      : row->failure[0] ? JOB_FAILED
                      : status->running ? JOB_RUNNING
                                        : JOB_QUEUED;
    return (job_view){.number = row->number,
                      .id = row->id,
                      .created_at = row->created_at,
                      .n = row->n,
                      .plan_version = row->plan_version,
                      .unique = row->unique,
                      .state = state,
                      .paused = status->paused,
                      .detail = state == JOB_FAILED ? row->failure : status->detail,
                      .units_total = row->units_total,
                      .units_done = row->units_done,
                      .progress = row->progress,
                      .elapsed_s = row->elapsed_s,
                      .cpu_s = row->cpu_s,
                      .eta_s = status->eta_s,
                      .count = row->count};
}

static const job_view *list_jobs(job_backend *base, size_t *count) {
    store_backend *self = (store_backend *)base;
    const job_list *list = &self->scheduler->list;
    if (!job_scheduler_refresh(self->scheduler))
        return NULL;
    for (size_t i = 0; i < list->count; i++) {
        self->statuses[i] = job_scheduler_status(self->scheduler, &list->jobs[i]);
        self->views[i] = view_of(&list->jobs[i], &self->statuses[i]);
    }
    *count = list->count;
    return self->views;
}

typedef struct {
    worker_view_visitor visit_worker;
    unit_view_visitor visit_unit;
    void *context;
} view_visitor;

static void pass_worker(void *context, const worker_row *row) {
    const view_visitor *to = context;
    to->visit_worker(to->context, &(worker_view){row->name, row->units, row->distrusted});
}

static void pass_unit(void *context, const unit_row *row) {
    const view_visitor *to = context;
    to->visit_unit(to->context,
                   &(unit_view){row->unit, row->sum, row->worker, row->audit == AUDIT_PASSED});
}

static bool visit_workers(job_backend *base, const job_view *job, uint32_t most,
                          worker_view_visitor visit, void *context) {
    return store_visit_workers(&scheduler_of(base)->store, row_of(base, job), most, pass_worker,
                               &(view_visitor){.visit_worker = visit, .context = context});
}

static bool visit_units(job_backend *base, const job_view *job, uint64_t first, uint32_t most,
                        unit_view_visitor visit, void *context) {
    return store_visit_units(&scheduler_of(base)->store, row_of(base, job), first, most, pass_unit,
                             &(view_visitor){.visit_unit = visit, .context = context});
}

static bool add_job(job_backend *base, const job_view *wanted) {
    job_row row = {.n = wanted->n,
                   .unique = wanted->unique,
                   .plan_version = wanted->plan_version,
                   .units_total = wanted->units_total};
    return job_scheduler_add(scheduler_of(base), &row);
}

static bool retry_job(job_backend *base, const job_view *failed) {
    return job_scheduler_retry(scheduler_of(base), row_of(base, failed));
}

static bool remove_job(job_backend *base, const job_view *job) {
    return job_scheduler_delete(scheduler_of(base), row_of(base, job));
}

static const char *last_error(const job_backend *base) {
    return scheduler_of(base)->store.database.error;
}

void store_backend_init(store_backend *self, job_scheduler *scheduler) {
    self->base = (job_backend){list_jobs, visit_workers, visit_units, add_job,
                               retry_job, remove_job,    last_error};
    self->scheduler = scheduler;
}
