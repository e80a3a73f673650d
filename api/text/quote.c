#include "text/quote.h"

#include <stdio.h>
#include <string.h>
#include <unistr.h>

// The length of the character that `text` starts with, or 0 if its first byte needs an escape.
static size_t harmless_length(span text) {
    ucs4_t code;
    const int length = u8_mbtoucr(&code, (const uint8_t *)text.data, text.length);
    const bool control = code < ' ' || (code >= 0x7f && code <= 0x9f);
    const bool breaks_or_reorders =
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    if (length < 0 || control || breaks_or_reorders || code == '"' || code == '\\')
        return 0;
    return (size_t)length;
}

quoted quote(span text) {
    enum { ESCAPE = sizeof "\\x00" - 1, DOTS = sizeof "..." - 1 };
    quoted result = {{0}};
    size_t used = 0, before_dots = 0;
    while (text.length) {
        size_t length = harmless_length(text), written = length ? length : ESCAPE;
        if (used + written > MAX_QUOTED) {
            memcpy(result.text + before_dots, "...", DOTS + 1);
            break;
        }
        if (length)
            memcpy(result.text + used, text.data, length);
        else
            (void)snprintf(result.text + used, ESCAPE + 1, "\\x%02x", (unsigned char)text.data[0]);
        used += written;
        if (used + DOTS <= MAX_QUOTED)
            before_dots = used;
        text = span_after(text, length ? length : 1);
    }
    return result;
}
