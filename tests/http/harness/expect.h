// Reading replies and asserting on them. A failure shows the request and the reply.
//
// A path names a value in the reply's JSON, such as "count" or "solutions.0".
#pragma once

#include "client.h"

void fail_reply(const http_reply *reply, const char *format, ...) PRINTF_LIKE(2);

const cJSON *json_at(const http_reply *reply, const char *path); // NULL if absent
// These fail the test if the value is absent or of another type.
double json_number(const http_reply *reply, const char *path);
const char *json_string(const http_reply *reply, const char *path);
int json_length(const http_reply *reply, const char *path);
const char *json_text(const http_reply *reply, const char *path); // any value, as compact JSON

void assert_status(const http_reply *reply, int status);
// The value must equal `expected`, which is JSON with ' for ". NULL means that it must be absent.
void assert_json(const http_reply *reply, const char *path, const char *expected);
// The header must be there, and contain `part`.
void assert_header(const http_reply *reply, const char *name, const char *part);
// An error reply with this status and code.
void assert_error(const http_reply *reply, int status, const char *code);
// A 400 that blames this parameter.
void assert_invalid(const http_reply *reply, const char *parameter);
// An error's `detail` must contain `part`.
void assert_detail(const http_reply *reply, const char *part);
void assert_contains(const char *whole, const char *part);
// The program must fail with one line that holds `mentioned`.
void assert_refuses(word_list arguments, word_list environment, const char *mentioned);

size_t count_occurrences(const char *whole, const char *part);
// JSON that was written with ' for ", which is easier to read in C.
const char *quoted(const char *json);
