#include "http/question_routes.h"

#include "http/cache_headers.h"
#include "http/routes.h"

// Reading this much takes a few milliseconds, which a worker can spare.
enum { MAX_BODY_FOR_WORKERS = 128 << 10 };

// Parameters are decoded in place, and the link and the log still need the query as it came.
bool copy_query(exchange *self) {
    buffer *copy = &self->request.query;
    *copy = (buffer){.budget = account_budget(self->account), .maximum = self->query.length};
    buffer_add(copy, self->query.data, self->query.length);
    if (copy->status != BUFFER_OK)
        exchange_answer(self, reply_out_of_memory());
    return copy->status == BUFFER_OK;
}

static api_settings settings_of(const exchange *self) {
    api_settings settings = self->service->settings;
    settings.budget = account_budget(self->account);
    return settings;
}

work *read_question(exchange *self) {
    if (!copy_query(self))
        return NULL;
    reply *refusal = NULL;
    api_settings settings = settings_of(self);
    work *wanted = question_ask(self->route->asked, &settings, &self->request, &refusal);
    if (!wanted) {
        exchange_answer(self, refusal);
    } else if (answer_is_unmodified(self, wanted)) {
        work_release(wanted);
        wanted = NULL;
    }
    return wanted;
}

static void deliver(exchange *self) {
    work *done = self->work;
    // Of those who shared the work, the first stores it.
    if (done->key.length && !atomic_exchange(&done->stored, true))
        cache_store(self->service->cache, done);
    exchange_answer(self, reply_share(done->answer));
    work_release(done);
    self->work = NULL;
}

static void run_or_cached(exchange *self, work *wanted) {
    reply *known = wanted->answer ? reply_share(wanted->answer) : NULL;
    if (!known && wanted->key.length)
        known = cache_find(self->service->cache, &wanted->key);
    if (known) {
        work_release(wanted);
        exchange_answer(self, known);
    } else {
        exchange_wait(self, wanted, deliver);
    }
}

static void run_after_reading(exchange *self) {
    self->waiter.admitted = self->pool == self->service->pool;
    self->pool = self->service->pool;
    if (self->work->answer)
        deliver(self);
    else
        run_or_cached(self, question_deferred_result(self->work));
}

void handle_question(exchange *self) {
    if (self->request.body.length <= MAX_SMALL_BODY_BYTES) {
        work *wanted = read_question(self);
        if (wanted)
            run_or_cached(self, wanted);
    } else if (copy_query(self)) {
        if (self->request.body.length > MAX_BODY_FOR_WORKERS)
            self->pool = self->service->upload_pool;
        api_settings settings = settings_of(self);
        exchange_wait(self, question_defer(self->route->asked, &settings, &self->request),
                      run_after_reading);
    }
}
