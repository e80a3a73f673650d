// The routes that need the pool. Each turns parameters into work, and computes nothing itself.
#pragma once

#include "request/request.h"
#include "work/work.h"

typedef struct {
    nq_count count;
    double elapsed_s, cpu_s;
} known_count;

typedef struct {
    double timeout_s, max_timeout_s;
    nq_kernel kernel;
    const nq_budget *budget;
    // Finds an empty board's count among those that jobs have made. May be NULL.
    bool (*find_stored_count)(void *context, uint32_t n, bool unique, known_count *known);
    void *stored_count_context;
} api_settings;

typedef struct {
    parameter_set accepted;
    // May return work, or NULL, with a refusal in `given`. NULL without one is a lack of memory.
    // Work that has its answer already needs no pool.
    work *(*read)(const api_settings *settings, parameters *given);
} question;

extern const question solve_question, solutions_question, verify_question, picture_question,
    trace_question;

// Takes time linear in the request's length, and frees it. Gives work or a refusal, never both.
work *question_ask(const question *asked, const api_settings *settings, request_text *request,
                   reply **refusal);

// The same as work for the pool, for a request too long for a network thread. Takes over
// `request`. Once done it has an answer, which is the refusal, or else question_deferred_result.
work *question_defer(const question *asked, const api_settings *settings, request_text *request);
work *question_deferred_result(work *deferred);
