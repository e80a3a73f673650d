// What every fuzz target needs.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            (void)fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition);        \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

// Whether `text` is valid UTF-8 without control characters.
static inline bool is_printable_utf8(const char *text, size_t length) {
    static const uint32_t smallest[] = {' ', 0xA0, 0x800, 0x10000};
    for (const uint8_t *at = (const uint8_t *)text, *end = at + length; at < end;) {
        int tail = (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
        if ((*at >= 0x7F && !tail) || *at > 0xF4 || tail >= end - at)
            return false;
        uint32_t character = *at++ & (tail ? 0x3F >> tail : 0x7F);
        for (int i = 0; i < tail; i++) {
            if (*at >> 6 != 2)
                return false;
            character = character << 6 | (*at++ & 0x3F);
        }
        if (character < smallest[tail] || character > 0x10FFFF || character >> 11 == 0x1B)
            return false;
    }
    return true;
}
