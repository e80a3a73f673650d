#include "routes/jobs/jobs.h"

#include <stdio.h>
#include <string.h>

#include "plan.h"

// Only a stalled disk makes an errand wait this long.
static const double ERRAND_TIMEOUT_S = 30;

typedef struct {
    work base;
    keeper *keeper;
    errand_kind kind;
    quoted id;
    request_text request;
    parameters given;
} errand;

static buffer new_text(const errand *self) {
    return (buffer){.budget = self->base.budget, .maximum = MAX_REPLY_BYTES};
}

static reply *refuse_for_store(const errand *self) {
    reply *refusal = refuse(ERROR_UNAVAILABLE, NULL,
                            "The job store cannot be used just now: %s. Try again once that is "
                            "mended.",
                            self->keeper->store.database.error);
    return reply_with_header(refusal, "Retry-After", "10");
}

static reply *take_refusal(errand *self) {
    reply *refusal = self->given.refusal;
    self->given.refusal = NULL;
    return refusal;
}

static void write_worker(void *items, const job_worker *worker) {
    job_write_worker(items, worker);
}

static bool write_job(const errand *self, const job *listed, buffer *out) {
    buffer workers = new_text(self);
    bool was_read = store_visit_workers(&self->keeper->store, listed, MAX_LISTED_WORKERS,
                                        write_worker, &workers);
    job_pulse pulse = keeper_pulse(self->keeper, listed);
    job_write(out, listed, &pulse, &workers);
    if (!was_read)
        buffer_free(out);
    return was_read;
}

static reply *show_as(const errand *self, const job *listed, unsigned status) {
    buffer body = new_text(self);
    if (!write_job(self, listed, &body))
        return refuse_for_store(self);
    buffer_add_text(&body, "\n");
    return reply_from_buffer(status, "application/json", &body);
}

static reply *show(errand *self, const job *named) {
    return show_as(self, named, 200);
}

static const job *find_problem(const job_list *list, const job *wanted) {
    for (const job *each = list->jobs; each < list->jobs + list->count; each++)
        if (each->n == wanted->n && each->unique == wanted->unique)
            return each;
    return NULL;
}

// Adds `wanted`, or retries `failed` if that is not NULL. Returns the refusal, if any.
static reply *enqueue(errand *self, job *wanted, const job *failed) {
    keeper *books = self->keeper;
    size_t unfinished = 0;
    for (size_t i = 0; i < books->list.count; i++)
        unfinished += job_is_unfinished(&books->list.jobs[i]);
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
    if (!(failed ? store_retry_job(&books->store, failed) : store_add_job(&books->store, wanted)))
        return refuse_for_store(self);
    keeper_step(books);
    return keeper_refresh(books) ? NULL : refuse_for_store(self);
}

static reply *start(errand *self, const job *named) {
    (void)named;
    job wanted = {.plan_version = NQ_PLAN_VERSION};
    wanted.n = parameter_n(&self->given, NQ_MAX_COUNT_N);
    wanted.unique = parameter_flag(&self->given, PARAMETER_UNIQUE, false);
    if (self->given.refusal)
        return take_refusal(self);
    const job *found = find_problem(&self->keeper->list, &wanted);
    unsigned status = found ? 200 : 202;
    reply *refusal = !found || found->failure[0] ? enqueue(self, &wanted, found) : NULL;
    if (refusal)
        return refusal;
    found = find_problem(&self->keeper->list, &wanted);
    char location[sizeof "jobs/" + JOB_ID_SIZE];
    (void)snprintf(location, sizeof location, "jobs/%s", found->id);
    return reply_with_header(show_as(self, found, status), "Location", location);
}

static reply *list_jobs(errand *self, const job *named) {
    page wanted = job_page_read(&self->given, named);
    if (self->given.refusal)
        return take_refusal(self);
    const job_list *list = &self->keeper->list;
    const job *each = list->jobs, *end = each + list->count;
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

// The unit after the page is read too, to learn whether there is a next one.
static void write_unit(void *context, const job_unit *unit) {
    unit_page *self = context;
    if (self->seen++ < self->wanted.limit)
        job_write_unit(&self->items, unit);
    self->wanted.after.position = unit->unit;
}

static reply *list_units(errand *self, const job *named) {
    unit_page units = {.wanted = job_page_read(&self->given, named), .items = new_text(self)};
    if (self->given.refusal)
        return take_refusal(self);
    nq_plan *plan;
    nq_status status = nq_plan_open(named->plan_version, named->n, named->unique, NULL, &plan);
    if (status != NQ_OK)
        return refuse_for_status(status);
    const char *rule = nq_plan_rule(plan);
    nq_plan_close(plan);
    if (store_visit_units(&self->keeper->store, named, units.wanted.offset,
                          (uint32_t)units.wanted.limit + 1, write_unit, &units))
        return job_units_reply(named, rule, &units.items,
                               units.seen > units.wanted.limit ? &units.wanted.after : NULL);
    buffer_free(&units.items);
    return refuse_for_store(self);
}

static reply *delete_job(errand *self, const job *named) {
    return keeper_delete(self->keeper, named) ? reply_constant(204, NULL, span_of(""))
                                              : refuse_for_store(self);
}

static const struct {
    parameter_set accepted;
    bool names_job;
    reply *(*answer)(errand *self, const job *named);
} errands[] = {
    [ERRAND_START] = {ONLY(N) | ONLY(UNIQUE), false, start},
    [ERRAND_LIST] = {ONLY(LIMIT) | ONLY(CURSOR), false, list_jobs},
    [ERRAND_SHOW] = {0, true, show},
    [ERRAND_DELETE] = {0, true, delete_job},
    [ERRAND_LIST_UNITS] = {ONLY(LIMIT) | ONLY(CURSOR), true, list_units},
};

static reply *answer(errand *self) {
    self->given = request_parameters(&self->request, errands[self->kind].accepted);
    if (self->given.refusal)
        return take_refusal(self);
    if (!keeper_refresh(self->keeper))
        return refuse_for_store(self);
    if (!errands[self->kind].names_job)
        return errands[self->kind].answer(self, NULL);
    const job_list *list = &self->keeper->list;
    for (const job *each = list->jobs; each < list->jobs + list->count; each++)
        if (strcmp(each->id, self->id.text) == 0)
            return errands[self->kind].answer(self, each);
    return refuse(ERROR_NOT_FOUND, NULL, "There is no job '%s'. GET /jobs lists them all.",
                  self->id.text);
}

static void run(work *base, void *piece) {
    (void)piece;
    work_finish(base, reply_with_header(answer((errand *)base), "Cache-Control", "no-store"));
}

static void clean_up(work *base) {
    request_text_free(&((errand *)base)->request);
}

work *errand_create(keeper *books, errand_kind kind, span id, request_text *request,
                    const nq_budget *budget) {
    static const work_type type = {work_take_serial, run, work_give_serial, clean_up};
    errand *self = work_create(&type, sizeof *self, budget);
    if (!self)
        return NULL;
    self->base.timeout_s = ERRAND_TIMEOUT_S;
    self->keeper = books;
    self->kind = kind;
    self->id = quote(id);
    self->request = request_text_take(request);
    return &self->base;
}
