#include <stdarg.h>
#include <stdio.h>

#include "notation/reader/normalize.h"
#include "notation/reader/state.h"

enum { QUOTED_BYTES = 32 };

nq_status refuse_text(board_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reader->result->error, sizeof reader->result->error, format, arguments);
    va_end(arguments);
    return NQ_INVALID;
}

nq_status refuse_word(board_reader *reader, span word) {
    return refuse_text(
        reader, "%s cannot be read here. %s", excerpt(word).text,
        reader->role == ROLE_BLOCKED
            ? "Write blocked squares as row:column (4:4,5:2), in chess notation "
              "(b4 d5), or as a grid of . and *."
            : "Write a list of columns with _ for an open row (<2,4,_,3>), squares as "
              "row:column (4:4,5:2) or in chess notation (b4 d5), or a grid of . and "
              "Q, and keep to one of these.");
}

// Besides control characters, those that break a line or turn its direction are left out.
static bool is_printable(uint32_t character) {
    return character >= ' ' && !(character >= 0x7F && character <= 0x9F) &&
           !(character >= 0x2028 && character <= 0x202E) &&
           !(character >= 0x2066 && character <= 0x2069) && character != NOT_A_CHARACTER;
}

text_excerpt excerpt(span text) {
    text_excerpt quotation = {"'"};
    size_t length = 1;
    while (text.length && length <= QUOTED_BYTES) {
        const char *start = text.data;
        if (is_printable(take_character(&text))) {
            memcpy(quotation.text + length, start, (size_t)(text.data - start));
            length += (size_t)(text.data - start);
        } else {
            quotation.text[length++] = kind_of(*start) & WHITESPACE ? ' ' : '?';
        }
    }
    (void)snprintf(quotation.text + length, sizeof quotation.text - length, "%s'",
                   text.length ? "..." : "");
    return quotation;
}
