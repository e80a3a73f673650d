#include "notation/reader/quoted_blanks.h"

#include "allocate.h"

static bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

// Takes the inside of the next string. An apostrophe opens none, and none spans two lines.
static bool next_string(const nq_reader *reader, nq_span *rest, nq_span *inside) {
    const char *opener = NULL;
    for (const char *at = rest->start; at < rest->end && !is_abandoned(reader->abandoned); at++) {
        if (opener && *at == *opener) {
            *inside = (nq_span){opener + 1, at};
            rest->start = at + 1;
            return true;
        }
        if (kind_of(*at) == TOKEN_NEWLINE)
            opener = NULL;
        else if (!opener && is_quote(*at) &&
                 (at == reader->text.start || kind_of(at[-1]) != TOKEN_WORD))
            opener = at;
    }
    return false;
}

typedef enum { BLANK, SPACED_ROW, OTHER_SQUARES, PROSE } string_kind;

static string_kind kind_of_string(const nq_reader *reader, nq_span inside) {
    string_kind kind = BLANK;
    for (const char *at = inside.start; at < inside.end && !is_abandoned(reader->abandoned); at++) {
        if (is_piece(*at))
            kind = kind == BLANK ? SPACED_ROW : kind;
        else if (is_letter(*at))
            return PROSE;
        else if (*at != ' ')
            kind = OTHER_SQUARES;
    }
    // Quotes that touch a word or more quotes are doubled or tripled ones.
    const nq_span text = reader->text;
    const bool joined = (inside.start - 1 > text.start && is_quote(inside.start[-2])) ||
                        (inside.end + 1 < text.end &&
                         (is_quote(inside.end[1]) || kind_of(inside.end[1]) == TOKEN_WORD));
    return kind == BLANK && joined ? PROSE : kind;
}

typedef struct {
    size_t strings, length;
    bool has_blanks, has_padding, has_spaces;
    bool irregular; // they are not all rows of one length with spaces for empty squares
} census;

static census take_census(const nq_reader *reader) {
    census found = {0};
    for (nq_span rest = reader->text, inside; next_string(reader, &rest, &inside);) {
        const string_kind kind = kind_of_string(reader, inside);
        if (kind == PROSE)
            continue;
        if (found.strings++ == 0)
            found.length = span_length(inside);
        found.irregular |= kind == OTHER_SQUARES || span_length(inside) != found.length;
        found.has_blanks |= kind == BLANK;
        found.has_spaces |= span_has(inside, ' ');
        found.has_padding |= kind == SPACED_ROW && (*inside.start == ' ' || inside.end[-1] == ' ');
    }
    return found;
}

static void draw_blanks(const nq_reader *reader, char *copy, bool as_rows) {
    for (nq_span rest = reader->text, inside; next_string(reader, &rest, &inside);) {
        const string_kind kind = kind_of_string(reader, inside);
        char *start = copy + (inside.start - reader->text.start);
        if (as_rows && kind != PROSE) {
            for (size_t i = 0; i < span_length(inside); i++)
                if (start[i] == ' ')
                    start[i] = '_';
        } else if (kind == BLANK) {
            start[-1] = '_';
        }
    }
}

nq_status nq_draw_quoted_blanks(nq_reader *reader, char **copy) {
    nq_span *text = &reader->text;
    if (!(span_has(*text, '"') || span_has(*text, '\'')) ||
        first_token(*text, WHITESPACE).kind == TOKEN_END)
        return NQ_OK;
    const census found = take_census(reader);
    const bool as_rows = found.has_spaces && !found.irregular && found.strings == found.length;
    reader->padded_strings = found.has_padding;
    if (!as_rows && !found.has_blanks)
        return NQ_OK;
    if (!*copy) {
        const size_t length = span_length(*text);
        *copy = nq_allocate(reader->budget, length, 1);
        if (!*copy)
            return NQ_NO_MEMORY;
        for (size_t i = 0; i < length && !is_abandoned(reader->abandoned); i++)
            (*copy)[i] = text->start[i];
        *text = (nq_span){*copy, *copy + length};
    }
    draw_blanks(reader, *copy, as_rows);
    return NQ_OK;
}
