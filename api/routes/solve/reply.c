#include "routes/solve/reply.h"

#include <string.h>

#include "wide_count.h"

static void add_count(json *object, const solve_result *result) {
    char text[NQ_COUNT_TEXT_SIZE];
    json_add_raw(object, "count",
                 result->count_known ? nq_count_text(result->count, text) : "null");
    if (result->count_known && nq_widen(result->count) > (nq_wide)1 << 53)
        json_add_text(object, "count_text", text);
}

static json describe(const solve_request *request, const problem_spec *problem,
                     const solve_result *result) {
    json object = json_begin();
    json_add_integer(&object, "n", problem->notation.n);
    json_add_text(&object, "mode", solve_mode_names[request->mode]);
    json_add_text(&object, "algorithm", algorithm_names[request->algorithm]);
    add_count(&object, result);
    json_add_decimal(&object, "elapsed_ms", result->elapsed_s * 1000);
    json_add_decimal(&object, "cpu_ms", result->cpu_s * 1000);
    json_add_bool(&object, "cached", result->cached);
    if (problem->unique)
        json_add_bool(&object, "unique", true);
    if (request->mode == MODE_ONE)
        json_add_integer(&object, "seed", request->seed);
    squares_echo(&object, "queens", "queens_total", &problem->queens, problem->notation.base);
    squares_echo(&object, "blocked", "blocked_total", &problem->blocked, problem->notation.base);
    if (request->mode == MODE_LIST) {
        json_add_integer(&object, "offset", request->wanted.offset);
        json_add_integer(&object, "limit", request->wanted.limit);
    }
    if (request->mode != MODE_COUNT)
        json_add_raw(&object, "solutions", "[" JSON_GAP "]");
    if (request->mode == MODE_LIST)
        json_add_text(&object, "next_cursor", result->next_cursor);
    return object;
}

reply *solve_reply(const solve_request *request, const problem_spec *problem,
                   const solve_result *result, buffer *solutions) {
    json object = describe(request, problem, result);
    json_finish_around(&object, solutions);
    return reply_with_cursor(reply_from_buffer(200, "application/json", solutions),
                             result->next_cursor);
}

reply *solve_reply_cached(const reply *fresh, const nq_budget *budget) {
    static const char fresh_flag[] = "\"cached\":false";
    span body = fresh->body;
    const char *flag = memmem(body.data, body.length, fresh_flag, strlen(fresh_flag));
    size_t before = (size_t)(flag - body.data);
    span after = span_after(body, before + strlen(fresh_flag));
    buffer copy = {.budget = budget, .maximum = body.length};
    buffer_room(&copy, body.length); // one allocation, of the exact size
    buffer_add(&copy, body.data, before);
    buffer_add_text(&copy, "\"cached\":true");
    buffer_add(&copy, after.data, after.length);
    return reply_with_cursor(reply_from_buffer(200, fresh->content_type, &copy),
                             fresh->next_cursor);
}
