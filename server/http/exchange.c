#include "http/exchange.h"

#include <math.h>

#include "pool/refusal.h"

const char *exchange_header(const exchange *self, const char *name) {
    return MHD_lookup_connection_value(self->connection, MHD_HEADER_KIND, name);
}

static reply *explain_lack_of_memory(const exchange *self) {
    service *server = self->service;
    // Shared work is charged to the request that came first.
    size_t wanted = account_wanted(self->work ? self->work->budget : account_budget(self->account));
    size_t most = budget_largest_request(&server->memory);
    if (wanted > most)
        return refuse(
            ERROR_TOO_EXPENSIVE, NULL,
            "This needs more than the server's %u MiB of memory, so trying again will not help. "
            "Ask for a smaller board or a shorter reply, or start the server with a larger "
            "--memory.",
            server->options->memory_mib);
    // The cache never shrinks by itself, so it would be in the way of every new try.
    if (wanted + cache_report(server->cache).bytes > most)
        cache_clear(server->cache);
    return reply_out_of_memory();
}

void exchange_answer(exchange *self, reply *answer) {
    self->answer = answer == reply_out_of_memory() ? explain_lack_of_memory(self) : answer;
}

static void wake(waiter *woken) {
    MHD_resume_connection(((exchange *)woken)->connection);
}

static void set_idle_timeout(exchange *self, double seconds) {
    // This fails only for an option that the library does not know.
    (void)MHD_set_connection_option(self->connection, MHD_CONNECTION_OPTION_TIMEOUT,
                                    (unsigned)ceil(seconds));
}

void exchange_suspend(exchange *self) {
    // If the library's loop lacks memory just as it resumes this connection, it sleeps until its
    // next time-out. A short time-out bounds that sleep, and never ends a suspended connection.
    set_idle_timeout(self, 1);
    self->waiter.timeout_s = self->work->timeout_s;
    self->waiter.socket = self->client->socket;
    self->waiter.notify = wake;
    self->suspended = true;
    client_hold_until(self->client, INFINITY);
    MHD_suspend_connection(self->connection);
    pool_submit(self->pool, self->work, &self->waiter);
}

bool exchange_resume(exchange *self) {
    self->suspended = false;
    set_idle_timeout(self, self->service->options->client_timeout_s);
    if (self->waiter.outcome != OUTCOME_DONE)
        return false;
    work_release(self->work);
    self->work = self->waiter.done;
    self->waiter.done = NULL;
    return true;
}

void exchange_wait(exchange *self, work *wanted, exchange_step done) {
    bool under_way = self->work != NULL;
    work_release(self->work);
    self->work = wanted;
    if (!wanted) {
        exchange_answer(self, reply_out_of_memory());
    } else if (self->service->draining && !under_way) {
        exchange_answer(self, refuse_while_stopping());
    } else {
        self->next = done;
        exchange_suspend(self);
    }
}

void exchange_advance(exchange *self) {
    if (!self->suspended || exchange_resume(self)) {
        self->next(self);
        return;
    }
    exchange_answer(
        self, refuse_for_outcome(&self->waiter, self->work, self->service->options->max_timeout_s));
    // Its memory is free at once, however long the client takes to read why.
    work_release(self->work);
    self->work = NULL;
}
