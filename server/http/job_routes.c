#include "http/job_routes.h"

#include "http/question_routes.h"
#include "routes/jobs/access.h"

static void deliver(exchange *self) {
    exchange_answer(self, reply_share(self->work->answer));
}

static void run_errand(exchange *self, errand_kind kind) {
    service *whole = self->service;
    job_caller caller = {exchange_header(self, "Authorization"), exchange_header(self, "Host"),
                         exchange_header(self, "Origin")};
    reply *refusal =
        job_access_refusal((job_gate){whole->options->token, whole->listens_on_loopback}, caller);
    if (!refusal)
        refusal = jobs_refusal(whole->jobs);
    if (refusal) {
        exchange_answer(self, refusal);
    } else if (copy_query(self)) {
        self->pool = jobs_desk(whole->jobs);
        exchange_wait(self, jobs_errand(whole->jobs, kind, self->wildcard, &self->request),
                      deliver);
    }
}

void handle_jobs(exchange *self) {
    run_errand(self, self->method == METHOD_POST ? ERRAND_START : ERRAND_LIST);
}

void handle_job(exchange *self) {
    run_errand(self, self->method == METHOD_DELETE ? ERRAND_DELETE : ERRAND_SHOW);
}

void handle_job_units(exchange *self) {
    run_errand(self, ERRAND_LIST_UNITS);
}
