#include "wide_count.h"

#include <string.h>

char *nq_count_text(nq_count count, char text[NQ_COUNT_TEXT_SIZE]) {
    char *end = text + NQ_COUNT_TEXT_SIZE, *digit = end;
    *--digit = '\0';
    nq_wide value = nq_widen(count);
    do {
        *--digit = (char)('0' + (int)(value % 10));
        value /= 10;
    } while (value);
    return memmove(text, digit, (size_t)(end - digit));
}

bool nq_count_parse(const char *text, size_t length, nq_count *count) {
    nq_wide value = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] < '0' || text[i] > '9')
            return false;
        unsigned digit = (unsigned)(text[i] - '0');
        if (value > (~(nq_wide)0 - digit) / 10)
            return false;
        value = value * 10 + digit;
    }
    *count = nq_count_of(value);
    return length > 0;
}
