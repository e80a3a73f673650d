#include "reply/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

json json_begin(void) {
    cJSON *object = cJSON_CreateObject();
    return (json){.object = object, .failed = !object};
}

static void add(json *out, const char *name, cJSON *value) {
    if (out->failed || !value || !cJSON_AddItemToObjectCS(out->object, name, value)) {
        out->failed = true;
        cJSON_Delete(value);
    }
}

void json_add_text(json *out, const char *name, const char *text) {
    add(out, name, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_add_bool(json *out, const char *name, bool value) {
    add(out, name, cJSON_CreateBool(value));
}

void json_add_raw(json *out, const char *name, const char *text) {
    add(out, name, cJSON_CreateRaw(text));
}

void json_add_integer(json *out, const char *name, uint64_t value) {
    char text[24];
    (void)snprintf(text, sizeof text, "%" PRIu64, value);
    json_add_raw(out, name, text);
}

void json_add_decimal(json *out, const char *name, double value) {
    char text[32];
    if (value < 1e15)
        (void)snprintf(text, sizeof text, "%.3f", value);
    else
        (void)snprintf(text, sizeof text, "%.3e", value < 1e300 ? value : 1e300);
    json_add_raw(out, name, text);
}

void json_add_rounded(json *out, const char *name, double value, int significant_digits) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.*g", significant_digits, value);
    json_add_raw(out, name, text);
}

void json_add_written(json *out, const char *name, buffer *text) {
    if (text->status == BUFFER_OK)
        json_add_raw(out, name, text->data);
    else
        out->failed = true;
    buffer_free(text);
}

static size_t finish(json *out, buffer *text, bool around) {
    size_t before_gap = 0;
    char *printed = out->failed ? NULL : cJSON_PrintUnformatted(out->object);
    if (printed) {
        const char *gap = around ? strstr(printed, JSON_GAP) : NULL;
        if (gap) {
            before_gap = (size_t)(gap - printed);
            buffer_prepend(text, printed, before_gap);
        }
        buffer_add_text(text, gap ? gap + 1 : printed);
        buffer_add_text(text, "\n");
    } else {
        text->status = BUFFER_NO_MEMORY;
    }
    cJSON_free(printed);
    cJSON_Delete(out->object);
    out->object = NULL;
    return before_gap;
}

void json_finish(json *out, buffer *text) {
    finish(out, text, false);
}

size_t json_finish_around(json *out, buffer *text) {
    return finish(out, text, true);
}
