#include "text/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "allocate.h"

enum { SMALLEST = 256, SPARE = BUFFER_SLACK + 1 };

// realloc moves a large block by remapping it, so the old and the new are never both resident.
static bool grow(buffer *out, size_t needed) {
    size_t capacity = out->capacity + out->capacity / 2;
    if (capacity < SMALLEST)
        capacity = SMALLEST;
    if (capacity > out->maximum + SPARE)
        capacity = out->maximum + SPARE;
    if (capacity < needed)
        capacity = needed;
    if (!nq_reserve(out->budget, capacity - out->capacity))
        return false;
    char *data = realloc(out->data, capacity);
    if (!data) {
        nq_release(out->budget, capacity - out->capacity);
        return false;
    }
    data[out->length] = '\0';
    out->data = data;
    out->capacity = capacity;
    return true;
}

char *buffer_room(buffer *out, size_t bytes) {
    if (out->status != BUFFER_OK)
        return NULL;
    if (bytes > out->maximum - out->length) {
        out->status = BUFFER_TOO_LARGE;
        return NULL;
    }
    size_t needed = out->length + bytes + SPARE;
    if (needed > out->capacity && !grow(out, needed)) {
        out->status = BUFFER_NO_MEMORY;
        return NULL;
    }
    return out->data + out->length;
}

void buffer_commit(buffer *out, char *end) {
    *end = '\0';
    out->length = (size_t)(end - out->data);
}

void buffer_add(buffer *out, const void *bytes, size_t length) {
    char *room = buffer_room(out, length);
    if (room && length)
        buffer_commit(out, mempcpy(room, bytes, length));
}

void buffer_add_text(buffer *out, const char *text) {
    buffer_add(out, text, strlen(text));
}

void buffer_printf(buffer *out, const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (length < 0) {
        out->status = BUFFER_NO_MEMORY;
        return;
    }
    if ((size_t)length < sizeof line) {
        buffer_add(out, line, (size_t)length);
        return;
    }
    char *room = buffer_room(out, (size_t)length);
    if (!room)
        return;
    va_start(arguments, format);
    (void)vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer_commit(out, room + length);
}

void buffer_prepend(buffer *out, const void *bytes, size_t length) {
    char *room = buffer_room(out, length);
    if (!room)
        return;
    memmove(out->data + length, out->data, out->length);
    memcpy(out->data, bytes, length);
    buffer_commit(out, room + length);
}

void buffer_clear(buffer *out) {
    if (out->data)
        buffer_commit(out, out->data);
}

buffer buffer_take(buffer *from) {
    buffer taken = *from;
    *from = (buffer){.budget = taken.budget, .maximum = taken.maximum};
    return taken;
}

void buffer_free(buffer *out) {
    buffer taken = buffer_take(out);
    if (!taken.data)
        return;
    free(taken.data);
    nq_release(taken.budget, taken.capacity);
}
