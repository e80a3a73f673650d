#include "work/question.h"

work *question_read(const question *asked, const api_settings *settings, parameters *given,
                    reply **refusal) {
    work *made = given->refusal ? NULL : asked->read(settings, given);
    if (!made)
        parameters_refuse(given, reply_out_of_memory());
    if (!made || given->refusal) {
        work_release(made);
        *refusal = given->refusal;
        return NULL;
    }
    if (made->timeout_s == 0)
        made->timeout_s = settings->timeout_s;
    made->takes_timeout = asked->accepted & ONLY(TIMEOUT);
    return made;
}

work *question_ask(const question *asked, const api_settings *settings, request_text *request,
                   reply **refusal) {
    parameters given = request_parameters(request, asked->accepted);
    work *made = question_read(asked, settings, &given, refusal);
    request_text_free(request);
    return made;
}

typedef struct {
    work work;
    const question *asked;
    api_settings settings;
    request_text request;
    work *result;
} deferred_question;

static void run(work *handle, void *piece) {
    (void)piece;
    deferred_question *self = (deferred_question *)handle;
    reply *refusal = NULL;
    self->result = question_ask(self->asked, &self->settings, &self->request, &refusal);
    work_finish(handle, refusal);
}

static void clean_up(work *handle) {
    deferred_question *self = (deferred_question *)handle;
    request_text_free(&self->request);
    work_release(self->result);
}

work *question_defer(const question *asked, const api_settings *settings, request_text *request) {
    static const work_type type = {work_take_serial, run, work_give_serial, clean_up};
    deferred_question *self = work_create(&type, sizeof *self, settings->budget);
    if (!self)
        return NULL;
    self->work.timeout_s = settings->max_timeout_s; // the request's own is still unread
    self->asked = asked;
    self->settings = *settings;
    self->request = request_text_take(request);
    self->request.abandoned = &self->work.abandoned;
    return &self->work;
}

work *question_deferred_result(work *deferred) {
    deferred_question *self = (deferred_question *)deferred;
    work *result = self->result;
    self->result = NULL;
    return result;
}
