#include "harness.h"

void fail_reply(const http_reply *reply, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *complaint = text_from_list(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n  gave %d %.1000s\n", reply->request, reply->status, reply->body);
    fail_msg("%.900s", complaint);
}

const cJSON *json_at(const http_reply *reply, const char *path) {
    if (!reply->json)
        fail_reply(reply, "expected JSON");
    const cJSON *value = reply->json;
    char *rest = text("%s", path);
    while (value && rest) {
        const char *step = strsep(&rest, ".");
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(step, NULL, 10))
                                     : cJSON_GetObjectItemCaseSensitive(value, step);
    }
    return value;
}

static const cJSON *typed_value(const http_reply *reply, const char *path, int types) {
    const cJSON *value = json_at(reply, path);
    if (!value || !(value->type & types))
        fail_reply(reply, "'%s' is %s", path, value ? "of the wrong type" : "absent");
    return value;
}

double json_number(const http_reply *reply, const char *path) {
    return typed_value(reply, path, cJSON_Number)->valuedouble;
}

const char *json_string(const http_reply *reply, const char *path) {
    return typed_value(reply, path, cJSON_String)->valuestring;
}

int json_length(const http_reply *reply, const char *path) {
    return cJSON_GetArraySize(typed_value(reply, path, cJSON_Array));
}

const char *json_text(const http_reply *reply, const char *path) {
    return keep(cJSON_PrintUnformatted(typed_value(reply, path, ~0)), free);
}

void assert_status(const http_reply *reply, int status) {
    if (reply->status != status)
        fail_reply(reply, "expected status %d", status);
}

const char *quoted(const char *json) {
    char *result = text("%s", json);
    for (char *quote = result; (quote = strchr(quote, '\'')) != NULL; quote++)
        *quote = '"';
    return result;
}

void assert_json(const http_reply *reply, const char *path, const char *expected) {
    const cJSON *value = json_at(reply, path);
    if (!expected) {
        if (value)
            fail_reply(reply, "expected no '%s'", path);
        return;
    }
    cJSON *wanted = cJSON_Parse(quoted(expected));
    assert_non_null(wanted);
    bool equal = cJSON_Compare(value, wanted, true);
    cJSON_Delete(wanted);
    if (!equal)
        fail_reply(reply, "expected '%s' to be %s", path, expected);
}

void assert_header(const http_reply *reply, const char *name, const char *part) {
    const char *value = reply_header(reply, name);
    if (!value || !strstr(value, part))
        fail_reply(reply, "expected the header %s with '%s' in\n%s", name, part, reply->headers);
}

void assert_error(const http_reply *reply, int status, const char *code) {
    assert_status(reply, status);
    assert_header(reply, "Content-Type", "application/problem+json");
    assert_json(reply, "code", text("'%s'", code));
}

void assert_invalid(const http_reply *reply, const char *parameter) {
    assert_error(reply, 400, "invalid-parameter");
    assert_json(reply, "parameter", text("'%s'", parameter));
}

void assert_detail(const http_reply *reply, const char *part) {
    if (!strstr(json_string(reply, "detail"), part))
        fail_reply(reply, "expected the detail to mention '%s'", part);
}

void assert_contains(const char *whole, const char *part) {
    if (!strstr(whole, part))
        fail_msg("expected '%.200s' in: %.700s", part, whole);
}

void assert_refuses(word_list arguments, word_list environment, const char *mentioned) {
    process *run = process_run((launch){.arguments = arguments, .environment = environment});
    assert_in_range(run->status, 1, 126);
    assert_string_equal(process_output(run), "");
    assert_contains(process_errors(run), mentioned);
    assert_int_equal(count_occurrences(process_errors(run), "\n"), 1);
}

size_t count_occurrences(const char *whole, const char *part) {
    size_t count = 0, length = strlen(part);
    // Not strstr: a sanitizer would measure the rest of the text on every call.
    for (; *whole; whole++)
        count += *whole == *part && strncmp(whole, part, length) == 0;
    return count;
}
