#include <stdarg.h>
#include <stdio.h>

#include "notation/reader/normalize.h"
#include "notation/reader/state.h"

enum { QUOTED_BYTES = 32 };

nq_status nq_refuse(nq_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reader->result->error, sizeof reader->result->error, format, arguments);
    va_end(arguments);
    return NQ_INVALID;
}

nq_status nq_refuse_word(nq_reader *reader, nq_span word) {
    return nq_refuse(reader, "%s cannot be read here. %s", nq_quote(word).text,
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
           !(character >= 0x2066 && character <= 0x2069) && character != NQ_NOT_A_CHARACTER;
}

nq_quotation nq_quote(nq_span text) {
    nq_quotation quotation = {"'"};
    size_t length = 1;
    while (text.start < text.end && length <= QUOTED_BYTES) {
        const char *start = text.start;
        if (is_printable(nq_take_character(&text))) {
            memcpy(quotation.text + length, start, (size_t)(text.start - start));
            length += (size_t)(text.start - start);
        } else {
            quotation.text[length++] = kind_of(*start) & WHITESPACE ? ' ' : '?';
        }
    }
    (void)snprintf(quotation.text + length, sizeof quotation.text - length, "%s'",
                   text.start < text.end ? "..." : "");
    return quotation;
}
