#include "text/quote.h"

#include <stdio.h>
#include <string.h>

// The length of the character that `text` starts with, or 0 if its first byte needs an escape.
static size_t harmless_length(span text) {
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.data;
    if (bytes[0] < 0x80)
        return bytes[0] >= ' ' && bytes[0] != 0x7f && bytes[0] != '"' && bytes[0] != '\\';
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || length > text.length)
        return 0;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool breaks_or_reorders =
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < least[length] || code > 0x10ffff || surrogate || breaks_or_reorders ? 0 : length;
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
