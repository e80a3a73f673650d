#include "routes/jobs/job_reply.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool job_is_unfinished(const job *self) {
    return !self->counted && !self->failure[0];
}

bool is_job_id(const char *text) {
    return strspn(text, "0123456789abcdef") == JOB_ID_SIZE - 1 && !text[JOB_ID_SIZE - 1];
}

bool is_worker_name(const char *name) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";
    size_t length = strspn(name, plain);
    return length > 0 && length < WORKER_NAME_SIZE && !name[length];
}

static void add_item(buffer *items, json *object) {
    if (items->length)
        buffer_add_text(items, ",");
    json_finish(object, items);
    if (items->status == BUFFER_OK)
        buffer_commit(items, items->data + items->length - 1); // drops the newline
}

void job_write_worker(buffer *items, const job_worker *worker) {
    json object = json_begin();
    json_add_text(&object, "name", worker->name);
    json_add_integer(&object, "units", worker->units);
    if (worker->distrusted)
        json_add_bool(&object, "distrusted", true);
    add_item(items, &object);
}

void job_write_unit(buffer *items, const job_unit *unit) {
    char sum[NQ_COUNT_TEXT_SIZE];
    json object = json_begin();
    json_add_integer(&object, "unit", unit->unit);
    json_add_text(&object, "sum", nq_count_text(unit->sum, sum));
    json_add_text(&object, "worker", unit->worker);
    json_add_bool(&object, "audited", unit->audit == AUDIT_PASSED);
    add_item(items, &object);
}

static json name_job(const job *self) {
    json object = json_begin();
    json_add_text(&object, "id", self->id);
    json_add_integer(&object, "n", self->n);
    json_add_bool(&object, "unique", self->unique);
    return object;
}

static const char *state_of(const job *self, const job_pulse *pulse) {
    return self->counted      ? "done"
           : self->failure[0] ? "failed"
           : pulse->running   ? "running"
                              : "queued";
}

// Only a finished job shows 1, though audits may still be due when every unit has a sum.
static void add_progress(json *object, const job *self, const job_pulse *pulse) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.6f",
                   self->counted ? 1 : fmax(0, fmin(self->progress, 0.999999)));
    json_add_raw(object, "progress", text);
    if (self->counted || (pulse->running && pulse->eta_s >= 0))
        json_add_decimal(object, "eta_s", self->counted ? 0 : pulse->eta_s);
    else
        json_add_raw(object, "eta_s", "null");
    json_add_integer(object, "units_done", self->units_done);
    json_add_integer(object, "units_total", self->units_total);
}

void job_write(buffer *out, const job *self, const job_pulse *pulse, buffer *workers) {
    char count[NQ_COUNT_TEXT_SIZE];
    nq_count_text(self->count, count);
    const char *detail = self->failure[0] ? self->failure : pulse->detail;
    json object = name_job(self);
    json_add_text(&object, "state", state_of(self, pulse));
    add_progress(&object, self, pulse);
    json_add_raw(&object, "count", self->counted ? count : "null");
    json_add_text(&object, "count_text", self->counted ? count : NULL);
    json_add_text(&object, "created_at", self->created_at);
    json_add_decimal(&object, "elapsed_ms", self->elapsed_s * 1000);
    json_add_decimal(&object, "cpu_ms", self->cpu_s * 1000);
    buffer_prepend(workers, "[", 1);
    buffer_add_text(workers, "]");
    json_add_written(&object, "workers", workers);
    json_add_bool(&object, "paused", pulse->paused);
    json_add_text(&object, "detail", detail[0] ? detail : NULL);
    add_item(out, &object);
}

static reply *finish_page(json *object, const char *name, buffer *items, const cursor *next) {
    char text[CURSOR_TEXT_SIZE];
    const char *next_cursor = next ? cursor_encode(next, text) : NULL;
    json_add_raw(object, name, "[" JSON_GAP "]");
    json_add_text(object, "next_cursor", next_cursor);
    json_finish_around(object, items);
    return reply_with_cursor(reply_from_buffer(200, "application/json", items), next_cursor);
}

reply *job_page_reply(buffer *jobs, const cursor *next) {
    json object = json_begin();
    return finish_page(&object, "jobs", jobs, next);
}

reply *job_units_reply(const job *self, const char *rule, buffer *units, const cursor *next) {
    json object = name_job(self);
    json_add_integer(&object, "plan_version", self->plan_version);
    json_add_text(&object, "rule", rule);
    json_add_integer(&object, "units_total", self->units_total);
    return finish_page(&object, "units", units, next);
}

// A cursor's position is the number of the next job or unit, so deletions never shift a page.
page job_page_read(parameters *given, const job *owner) {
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
