#include "text/span.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

span span_of(const char *text) {
    return (span){text ? text : "", text ? strlen(text) : 0};
}

span span_after(span text, size_t skipped) {
    return skipped ? (span){text.data + skipped, text.length - skipped} : text;
}

span span_trim(span text) {
    while (text.length && isspace((unsigned char)text.data[0]))
        text = span_after(text, 1);
    while (text.length && isspace((unsigned char)text.data[text.length - 1]))
        text.length--;
    return text;
}

bool span_equal(span one, span other) {
    return one.length == other.length &&
           (!one.length || memcmp(one.data, other.data, one.length) == 0);
}

bool span_starts_with(span text, const char *word) {
    size_t length = strlen(word);
    return text.length >= length && (!length || strncasecmp(text.data, word, length) == 0);
}

bool span_is(span text, const char *word) {
    return text.length == strlen(word) && span_starts_with(text, word);
}

span span_cut(span *rest, char separator) {
    const char *found = rest->length ? memchr(rest->data, separator, rest->length) : NULL;
    span head = {rest->data, found ? (size_t)(found - rest->data) : rest->length};
    *rest = span_after(*rest, head.length + (found != NULL));
    return head;
}

bool span_to_integer(span text, uint64_t *value) {
    *value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!isdigit((unsigned char)text.data[i]))
            return false;
        unsigned digit = (unsigned)(text.data[i] - '0');
        *value = *value > (UINT64_MAX - digit) / 10 ? UINT64_MAX : *value * 10 + digit;
    }
    return text.length > 0;
}

bool span_to_decimal(span text, double *value) {
    char digits[64], *end;
    if (!text.length || text.length >= sizeof digits)
        return false;
    *(char *)mempcpy(digits, text.data, text.length) = '\0';
    // strtod alone would also take signs, hexadecimal, "inf" and "nan".
    if (strspn(digits, "0123456789.eE+-") != text.length || strchr("+-", digits[0]))
        return false;
    *value = strtod(digits, &end);
    return *end == '\0';
}

static int hex_value(char digit) {
    return isdigit((unsigned char)digit) ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

span url_decode(span text, bool plus_is_space, char *decoded) {
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *at = text.data + i;
        if (*at == '%' && text.length - i > 2 && isxdigit((unsigned char)at[1]) &&
            isxdigit((unsigned char)at[2])) {
            decoded[length++] = (char)(hex_value(at[1]) * 16 + hex_value(at[2]));
            i += 2;
        } else {
            decoded[length++] = (char)(plus_is_space && *at == '+' ? ' ' : *at);
        }
    }
    return (span){decoded, length};
}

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

enum { MAX_COMPARED = 32 };

static size_t least_of(size_t one, size_t other) {
    return one < other ? one : other;
}

// Levenshtein's distance, a row at a time.
static size_t edit_distance(span word, const char *name) {
    size_t length = least_of(word.length, MAX_COMPARED), row[MAX_COMPARED + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)word.data[j - 1]) != *name);
            diagonal = row[j];
            row[j] = least_of(replaced, least_of(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

size_t nearest_name(span word, const char *const *names, size_t count) {
    size_t nearest = 0, least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t distance = names[i] ? edit_distance(word, names[i]) : SIZE_MAX;
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
