#include "notation/reader/quoted_blanks.h"

#include "allocate.h"

static bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

// Takes the inside of the next string. An apostrophe opens none, and none spans two lines.
static bool next_string(const board_reader *reader, span *rest, span *inside) {
    const char *opener = NULL;
    for (const char *at = rest->data; at < span_end(*rest) && !is_abandoned(reader->abandoned);
         at++) {
        if (opener && *at == *opener) {
            *inside = span_between(opener + 1, at);
            *rest = span_from(*rest, at + 1);
            return true;
        }
        if (kind_of(*at) == TOKEN_NEWLINE)
            opener = NULL;
        else if (!opener && is_quote(*at) &&
                 (at == reader->text.data || kind_of(at[-1]) != TOKEN_WORD))
            opener = at;
    }
    return false;
}

typedef enum { BLANK, SPACED_ROW, OTHER_SQUARES, PROSE } string_kind;

static string_kind kind_of_string(const board_reader *reader, span inside) {
    string_kind kind = BLANK;
    for (const char *at = inside.data; at < span_end(inside) && !is_abandoned(reader->abandoned);
         at++) {
        if (is_piece(*at))
            kind = kind == BLANK ? SPACED_ROW : kind;
        else if (is_letter(*at))
            return PROSE;
        else if (*at != ' ')
            kind = OTHER_SQUARES;
    }
    // Quotes that touch a word or more quotes are doubled or tripled ones.
    const span text = reader->text;
    const bool joined =
        (inside.data - 1 > text.data && is_quote(inside.data[-2])) ||
        (span_end(inside) + 1 < span_end(text) &&
         (is_quote(span_end(inside)[1]) || kind_of(span_end(inside)[1]) == TOKEN_WORD));
    return kind == BLANK && joined ? PROSE : kind;
}

typedef struct {
    size_t strings, length;
    bool has_blanks, has_padding, has_spaces;
    bool irregular; // they are not all rows of one length with spaces for empty squares
} string_stats;

static string_stats count_strings(const board_reader *reader) {
    string_stats found = {0};
    for (span rest = reader->text, inside; next_string(reader, &rest, &inside);) {
        const string_kind kind = kind_of_string(reader, inside);
        if (kind == PROSE)
            continue;
        if (found.strings++ == 0)
            found.length = inside.length;
        found.irregular |= kind == OTHER_SQUARES || inside.length != found.length;
        found.has_blanks |= kind == BLANK;
        found.has_spaces |= span_has(inside, ' ');
        found.has_padding |=
            kind == SPACED_ROW && (*inside.data == ' ' || span_end(inside)[-1] == ' ');
    }
    return found;
}

static void draw_blanks(const board_reader *reader, char *copy, bool as_rows) {
    for (span rest = reader->text, inside; next_string(reader, &rest, &inside);) {
        const string_kind kind = kind_of_string(reader, inside);
        char *start = copy + (inside.data - reader->text.data);
        if (as_rows && kind != PROSE) {
            for (size_t i = 0; i < inside.length; i++)
                if (start[i] == ' ')
                    start[i] = '_';
        } else if (kind == BLANK) {
            start[-1] = '_';
        }
    }
}

nq_status draw_quoted_blanks(board_reader *reader, char **copy) {
    span *text = &reader->text;
    if (!(span_has(*text, '"') || span_has(*text, '\'')) ||
        first_token(*text, WHITESPACE).kind == TOKEN_END)
        return NQ_OK;
    const string_stats found = count_strings(reader);
    const bool as_rows = found.has_spaces && !found.irregular && found.strings == found.length;
    reader->padded_strings = found.has_padding;
    if (!as_rows && !found.has_blanks)
        return NQ_OK;
    if (!*copy) {
        const size_t length = text->length;
        *copy = nq_allocate(reader->budget, length, 1);
        if (!*copy)
            return NQ_NO_MEMORY;
        for (size_t i = 0; i < length && !is_abandoned(reader->abandoned); i++)
            (*copy)[i] = text->data[i];
        *text = (span){*copy, length};
    }
    draw_blanks(reader, *copy, as_rows);
    return NQ_OK;
}
