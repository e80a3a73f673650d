#include "work/question.h"

work *question_ask(const question *asked, const api_settings *settings, request_text *request,
                   reply **refusal) {
    parameters given = request_parameters(request, asked->accepted);
    work *made = given.refusal ? NULL : asked->read(settings, &given);
    request_text_free(request);
    if (!made)
        parameters_refuse(&given, reply_out_of_memory());
    if (!made || given.refusal) {
        work_release(made);
        *refusal = given.refusal;
        return NULL;
    }
    if (made->timeout_s == 0)
        made->timeout_s = settings->timeout_s;
    return made;
}

typedef struct {
    work base;
    const question *asked;
    const api_settings *settings;
    request_text request;
    work *result;
} deferred_question;

static void run(work *base, void *piece) {
    (void)piece;
    deferred_question *self = (deferred_question *)base;
    reply *refusal = NULL;
    self->result = question_ask(self->asked, self->settings, &self->request, &refusal);
    work_finish(base, refusal);
}

static void clean_up(work *base) {
    deferred_question *self = (deferred_question *)base;
    request_text_free(&self->request);
    work_release(self->result);
}

work *question_defer(const question *asked, const api_settings *settings, request_text *request) {
    static const work_type type = {work_take_serial, run, work_give_serial, clean_up};
    deferred_question *self = work_create(&type, sizeof *self, settings->budget);
    if (!self)
        return NULL;
    self->base.timeout_s = settings->max_timeout_s; // the request's own is still unread
    self->asked = asked;
    self->settings = settings;
    self->request = request_text_take(request);
    self->request.abandoned = &self->base.abandoned;
    return &self->base;
}

work *question_deferred_result(work *deferred) {
    deferred_question *self = (deferred_question *)deferred;
    work *result = self->result;
    self->result = NULL;
    return result;
}
