#include "reply/error.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_DETAIL = 1024 };

static const struct {
    unsigned status;
    const char *name, *title;
} problems[] = {
    [ERROR_INVALID_PARAMETER] = {400, "invalid-parameter", "Invalid parameter"},
    [ERROR_INVALID_BODY] = {400, "invalid-body", "Invalid body"},
    [ERROR_UNAUTHORIZED] = {401, "unauthorized", "Unauthorized"},
    [ERROR_FORBIDDEN] = {403, "forbidden", "Forbidden"},
    [ERROR_NOT_FOUND] = {404, "not-found", "Not found"},
    [ERROR_METHOD_NOT_ALLOWED] = {405, "method-not-allowed", "Method not allowed"},
    [ERROR_TOO_LARGE] = {413, "too-large", "Body too large"},
    [ERROR_CONFLICTING_QUEENS] = {422, "conflicting-queens", "Conflicting queens"},
    [ERROR_TOO_EXPENSIVE] = {422, "too-expensive", "Too expensive"},
    [ERROR_INTERNAL] = {500, "internal", "Internal error"},
    [ERROR_OVERLOADED] = {503, "overloaded", "Overloaded"},
    [ERROR_UNAVAILABLE] = {503, "unavailable", "Unavailable"},
    [ERROR_TIMED_OUT] = {504, "timed-out", "Timed out"},
};

json error_begin(error_code code, const char *parameter, const char *detail) {
    char type[64];
    (void)snprintf(type, sizeof type, ERROR_TYPE_PREFIX "%s", problems[code].name);
    json object = json_begin();
    json_add_text(&object, "type", type);
    json_add_text(&object, "title", problems[code].title);
    json_add_integer(&object, "status", problems[code].status);
    json_add_text(&object, "code", problems[code].name);
    json_add_text(&object, "detail", detail);
    if (parameter)
        json_add_text(&object, "parameter", parameter);
    return object;
}

reply *error_finish(error_code code, json *object) {
    reply *answer = reply_from_json(problems[code].status, object);
    return code == ERROR_OVERLOADED ? reply_with_header(answer, "Retry-After", "1") : answer;
}

reply *refuse(error_code code, const char *parameter, const char *detail_format, ...) {
    char detail[MAX_DETAIL];
    va_list arguments;
    va_start(arguments, detail_format);
    (void)vsnprintf(detail, sizeof detail, detail_format, arguments);
    va_end(arguments);
    json object = error_begin(code, parameter, detail);
    return error_finish(code, &object);
}

reply *refuse_large_reply(void) {
    return refuse(ERROR_TOO_EXPENSIVE, NULL,
                  "The reply would pass %d MiB. Ask for a page with mode=list and a smaller "
                  "limit, choose a shorter format, or stream from /solutions.",
                  MAX_REPLY_BYTES >> 20);
}

// "3.5 hours" tells a person more than "12600 s".
static void describe_duration(double seconds, char *text, size_t size) {
    static const struct {
        double seconds;
        const char *name;
    } units[] = {{31557600, "years"}, {86400, "days"}, {3600, "hours"}, {60, "minutes"}, {1, "s"}};
    size_t unit = 0;
    while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds)
        unit++;
    (void)snprintf(text, size, "%.3g %s", seconds / units[unit].seconds, units[unit].name);
}

reply *refuse_long_work(double estimated_s, double timeout_s, double max_timeout_s,
                        const char *hint) {
    char duration[48], detail[MAX_DETAIL];
    describe_duration(estimated_s, duration, sizeof duration);
    if (estimated_s < max_timeout_s)
        (void)snprintf(detail, sizeof detail,
                       "This would take about %s, and the deadline is %g s. Set timeout=%g, or %s.",
                       duration, timeout_s, fmin(ceil(2 * estimated_s), max_timeout_s), hint);
    else
        (void)snprintf(detail, sizeof detail,
                       "This would take about %s, and the longest timeout is %g s. Instead, %s.",
                       duration, max_timeout_s, hint);
    json object = error_begin(ERROR_TOO_EXPENSIVE, NULL, detail);
    json_add_decimal(&object, "estimated_s", estimated_s);
    return error_finish(ERROR_TOO_EXPENSIVE, &object);
}

reply *refuse_for_status(nq_status status) {
    if (status == NQ_NO_MEMORY)
        return reply_out_of_memory();
    return refuse(ERROR_INTERNAL, NULL, "The solver failed: %s. This is a bug; please report it.",
                  nq_status_text(status));
}

reply *refuse_while_stopping(void) {
    reply *answer = refuse(ERROR_UNAVAILABLE, NULL,
                           "The server is shutting down. Send the request again in a moment.");
    return reply_with_header(answer, "Retry-After", "1");
}
