#include "reply/reply.h"

#include <stdlib.h>
#include <string.h>

#include "reply/error.h"

#define OUT_OF_MEMORY_BODY                                                                         \
    "{\"type\":\"" ERROR_TYPE_PREFIX "overloaded\",\"title\":\"Overloaded\",\"status\":503,"       \
    "\"code\":\"overloaded\",\"detail\":\"The server has no memory left for this request. "        \
    "Try again shortly, or ask for less at once.\"}\n"

static char one_second[] = "1";
static reply out_of_memory = {
    .status = 503,
    .content_type = ERROR_CONTENT_TYPE,
    .body = {OUT_OF_MEMORY_BODY, sizeof OUT_OF_MEMORY_BODY - 1},
    .headers = {{"Retry-After", one_second}},
    .header_count = 1,
};

reply *reply_out_of_memory(void) {
    return &out_of_memory;
}

reply *reply_constant(unsigned status, const char *content_type, span body) {
    reply *answer = malloc(sizeof *answer);
    if (!answer)
        return &out_of_memory;
    *answer =
        (reply){.status = status, .content_type = content_type, .body = body, .references = 1};
    return answer;
}

reply *reply_from_buffer(unsigned status, const char *content_type, buffer *body) {
    buffer storage = buffer_take(body);
    reply *answer = &out_of_memory;
    if (storage.status == BUFFER_OK)
        answer = reply_constant(status, content_type, (span){storage.data, storage.length});
    if (answer != &out_of_memory) {
        answer->storage = storage;
        return answer;
    }
    bool too_large = storage.status == BUFFER_TOO_LARGE;
    buffer_free(&storage);
    return too_large ? refuse_large_reply() : answer;
}

reply *reply_from_json(unsigned status, json *object) {
    buffer body = {.maximum = MAX_REPLY_BYTES};
    json_finish(object, &body);
    return reply_from_buffer(status, status < 400 ? "application/json" : ERROR_CONTENT_TYPE, &body);
}

static reply *give_up(reply *answer) {
    reply_release(answer);
    return &out_of_memory;
}

reply *reply_with_header(reply *answer, const char *name, const char *value) {
    if (answer == &out_of_memory || answer->header_count == MAX_REPLY_HEADERS)
        return give_up(answer);
    char *copy = strdup(value);
    if (!copy)
        return give_up(answer);
    answer->headers[answer->header_count++] = (reply_header){name, copy};
    return answer;
}

reply *reply_with_cursor(reply *answer, const char *next_cursor) {
    if (!next_cursor || answer->status != 200)
        return answer;
    answer->next_cursor = strdup(next_cursor);
    return answer->next_cursor ? answer : give_up(answer);
}

reply *reply_share(reply *answer) {
    atomic_fetch_add(&answer->references, 1);
    return answer;
}

void reply_release(reply *answer) {
    if (!answer || answer == &out_of_memory || atomic_fetch_sub(&answer->references, 1) > 1)
        return;
    for (size_t i = 0; i < answer->header_count; i++)
        free(answer->headers[i].value);
    free(answer->next_cursor);
    buffer_free(&answer->storage);
    free(answer);
}
