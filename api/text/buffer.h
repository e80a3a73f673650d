// A growable run of bytes with a maximum. A failure is remembered in `status` and makes later
// calls do nothing, so a writer checks once, at the end.
#pragma once

#include "nqueens.h"

// Spare bytes after the room that was asked for, so that a writer may store whole words.
enum { BUFFER_SLACK = 16 };

typedef enum { BUFFER_OK, BUFFER_TOO_LARGE, BUFFER_NO_MEMORY } buffer_status;

// Start from {.budget = ..., .maximum = ...}. Once `data` is set, a NUL follows `length`.
typedef struct {
    char *data;
    size_t length, capacity, maximum;
    const nq_budget *budget;
    buffer_status status;
} buffer;

// Room for `bytes` more, plus BUFFER_SLACK; NULL on failure. Fill it, then call buffer_commit
// with the end of what was written.
char *buffer_room(buffer *out, size_t bytes);
void buffer_commit(buffer *out, char *end);

void buffer_add(buffer *out, const void *bytes, size_t length);
void buffer_add_text(buffer *out, const char *text);
void buffer_printf(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_prepend(buffer *out, const void *bytes, size_t length);

// Empties it and keeps its memory.
void buffer_clear(buffer *out);
// Returns the contents and leaves an empty buffer with the same budget and maximum.
buffer buffer_take(buffer *from);
void buffer_free(buffer *out);
