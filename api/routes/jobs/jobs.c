#include "routes/jobs/jobs.h"

#include <stdio.h>
#include <string.h>

#include "plan.h"
#include "request/paging.h"
#include "routes/jobs/job_reply.h"

enum { MAX_UNFINISHED_JOBS = 16, MAX_LISTED_WORKERS = 1000 };

// Only a stalled disk makes a request wait this long.
static const double TIMEOUT_S = 30;

typedef struct {
    work base;
    job_backend *backend;
    job_operation operation;
    quoted id;
    request_text request;
    parameters given;
    const job_view *jobs;
    size_t job_count;
} job_request;

reply *refuse_without_store(const char *reason) {
    return refuse(ERROR_UNAVAILABLE, NULL, "This server keeps no jobs, because %s.", reason);
}

static reply *refuse_for_store(const job_request *self) {
    reply *refusal = refuse(ERROR_UNAVAILABLE, NULL,
                            "The job store cannot be used just now: %s. Try again once that is "
                            "mended.",
                            self->backend->error(self->backend));
    return reply_with_header(refusal, "Retry-After", "10");
}

static reply *take_refusal(job_request *self) {
    reply *refusal = self->given.refusal;
    self->given.refusal = NULL;
    return refusal;
}

static buffer new_text(const job_request *self) {
    return (buffer){.budget = self->base.budget, .maximum = MAX_REPLY_BYTES};
}

static bool read_jobs(job_request *self) {
    self->jobs = self->backend->list(self->backend, &self->job_count);
    return self->jobs != NULL;
}

// Reads `limit` and `cursor`: for the units of `owner`, or with NULL for the list of jobs. A
// cursor's position is the number of the next job or unit, so deletions never shift a page.
static page read_page(parameters *given, const job_view *owner) {
    uint64_t listing = CURSOR_HASH_START;
    for (const char *letter = owner ? owner->id : "jobs"; *letter; letter++)
        listing = cursor_hash(listing, (unsigned char)*letter);
    cursor sent;
    if (cursor_decode(given->values[PARAMETER_CURSOR], &sent) && sent.problem != listing)
        REFUSE_PARAMETER(given, PARAMETER_CURSOR,
                         "The cursor belongs to another list. Send it to the path that gave it.");
    page wanted = page_read(given, listing, 0);
    wanted.after = (cursor){.problem = listing};
    return wanted;
}

static void write_worker(void *items, const worker_view *worker) {
    job_write_worker(items, worker);
}

static bool write_job(const job_request *self, const job_view *job, buffer *out) {
    buffer workers = new_text(self);
    bool was_read = self->backend->visit_workers(self->backend, job, MAX_LISTED_WORKERS,
                                                 write_worker, &workers);
    job_write(out, job, &workers);
    if (!was_read)
        buffer_free(out);
    return was_read;
}

static reply *show_with_status(const job_request *self, const job_view *job, unsigned status) {
    buffer body = new_text(self);
    if (!write_job(self, job, &body))
        return refuse_for_store(self);
    buffer_add_text(&body, "\n");
    return reply_from_buffer(status, "application/json", &body);
}

static reply *show_job(job_request *self, const job_view *named) {
    return show_with_status(self, named, 200);
}

static const job_view *find_problem(const job_request *self, const job_view *wanted) {
    for (const job_view *each = self->jobs; each < self->jobs + self->job_count; each++)
        if (each->n == wanted->n && each->unique == wanted->unique)
            return each;
    return NULL;
}

// Adds `wanted`, or retries `failed` if that is not NULL. Returns the refusal, if any.
static reply *enqueue(job_request *self, job_view *wanted, const job_view *failed) {
    size_t unfinished = 0;
    for (const job_view *each = self->jobs; each < self->jobs + self->job_count; each++)
        unfinished += each->state == JOB_QUEUED || each->state == JOB_RUNNING;
    if (unfinished >= MAX_UNFINISHED_JOBS)
        return refuse(ERROR_OVERLOADED, NULL,
                      "%d jobs are unfinished, which is the most. Wait for one, or delete one.",
                      MAX_UNFINISHED_JOBS);
    nq_plan *plan;
    nq_status status = nq_plan_open(wanted->plan_version, wanted->n, wanted->unique, NULL, &plan);
    if (status != NQ_OK)
        return refuse_for_status(status);
    wanted->units_total = nq_plan_unit_count(plan);
    nq_plan_close(plan);
    job_backend *backend = self->backend;
    bool stored = failed ? backend->retry(backend, failed) : backend->add(backend, wanted);
    return stored && read_jobs(self) ? NULL : refuse_for_store(self);
}

static reply *start_job(job_request *self, const job_view *named) {
    (void)named;
    job_view wanted = {.plan_version = NQ_PLAN_VERSION};
    wanted.n = parameter_n(&self->given, NQ_MAX_COUNT_N);
    wanted.unique = parameter_flag(&self->given, PARAMETER_UNIQUE, false);
    if (self->given.refusal)
        return take_refusal(self);
    const job_view *found = find_problem(self, &wanted);
    unsigned status = found ? 200 : 202;
    reply *refusal = !found || found->state == JOB_FAILED ? enqueue(self, &wanted, found) : NULL;
    if (refusal)
        return refusal;
    found = find_problem(self, &wanted);
    char location[sizeof "jobs/" + sizeof self->id.text];
    (void)snprintf(location, sizeof location, "jobs/%s", found->id);
    return reply_with_header(show_with_status(self, found, status), "Location", location);
}

static reply *list_jobs(job_request *self, const job_view *named) {
    page wanted = read_page(&self->given, named);
    if (self->given.refusal)
        return take_refusal(self);
    const job_view *each = self->jobs, *end = each + self->job_count;
    while (each < end && (uint64_t)each->number < wanted.offset)
        each++;
    buffer items = new_text(self);
    for (uint64_t written = 0; each < end && written < wanted.limit; each++, written++)
        if (!write_job(self, each, &items))
            return refuse_for_store(self);
    wanted.after.position = each < end ? (uint64_t)each->number : 0;
    return job_page_reply(&items, each < end ? &wanted.after : NULL);
}

typedef struct {
    page wanted;
    buffer items;
    uint64_t seen;
} unit_page;

// The unit after the page is read too, to learn whether there is a next page.
static void write_unit(void *context, const unit_view *unit) {
    unit_page *self = context;
    if (self->seen++ < self->wanted.limit)
        job_write_unit(&self->items, unit);
    self->wanted.after.position = unit->unit;
}

static reply *list_units(job_request *self, const job_view *named) {
    unit_page units = {.wanted = read_page(&self->given, named), .items = new_text(self)};
    if (self->given.refusal)
        return take_refusal(self);
    nq_plan *plan;
    nq_status status = nq_plan_open(named->plan_version, named->n, named->unique, NULL, &plan);
    if (status != NQ_OK)
        return refuse_for_status(status);
    const char *rule = nq_plan_rule(plan);
    nq_plan_close(plan);
    if (self->backend->visit_units(self->backend, named, units.wanted.offset,
                                   (uint32_t)units.wanted.limit + 1, write_unit, &units))
        return job_units_reply(named, rule, &units.items,
                               units.seen > units.wanted.limit ? &units.wanted.after : NULL);
    buffer_free(&units.items);
    return refuse_for_store(self);
}

static reply *delete_job(job_request *self, const job_view *named) {
    return self->backend->remove(self->backend, named) ? reply_constant(204, NULL, span_of(""))
                                                       : refuse_for_store(self);
}

static const struct {
    parameter_set accepted;
    bool names_job; // in its path
    reply *(*answer)(job_request *self, const job_view *named);
} operations[] = {
    [JOBS_START] = {ONLY(N) | ONLY(UNIQUE), false, start_job},
    [JOBS_LIST] = {ONLY(LIMIT) | ONLY(CURSOR), false, list_jobs},
    [JOBS_SHOW] = {0, true, show_job},
    [JOBS_DELETE] = {0, true, delete_job},
    [JOBS_LIST_UNITS] = {ONLY(LIMIT) | ONLY(CURSOR), true, list_units},
};

static reply *answer(job_request *self) {
    self->given = request_parameters(&self->request, operations[self->operation].accepted);
    if (self->given.refusal)
        return take_refusal(self);
    if (!read_jobs(self))
        return refuse_for_store(self);
    if (!operations[self->operation].names_job)
        return operations[self->operation].answer(self, NULL);
    for (const job_view *each = self->jobs; each < self->jobs + self->job_count; each++)
        if (strcmp(each->id, self->id.text) == 0)
            return operations[self->operation].answer(self, each);
    return refuse(ERROR_NOT_FOUND, NULL, "There is no job '%s'. GET /jobs lists them all.",
                  self->id.text);
}

static void run(work *base, void *piece) {
    (void)piece;
    work_finish(base, answer((job_request *)base));
}

static void clean_up(work *base) {
    request_text_free(&((job_request *)base)->request);
}

work *job_request_create(job_backend *backend, job_operation operation, span id,
                         request_text *request, const nq_budget *budget) {
    static const work_type type = {work_take_serial, run, work_give_serial, clean_up};
    job_request *self = work_create(&type, sizeof *self, budget);
    if (!self)
        return NULL;
    self->base.timeout_s = TIMEOUT_S;
    self->backend = backend;
    self->operation = operation;
    self->id = quote(id);
    self->request = request_text_take(request);
    return &self->base;
}
