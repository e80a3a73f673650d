// Quotes count as spaces, so a string of nothing, or of spaces, would vanish with its squares.
// This draws such squares as _ before any other part of the reader sees the text.
#include "notation/reader/state.h"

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
                 (at == reader->whole.data || kind_of(at[-1]) != TOKEN_WORD))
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
    const span text = reader->whole;
    const bool joined =
        (inside.data - 1 > text.data && is_quote(inside.data[-2])) ||
        (span_end(inside) + 1 < span_end(text) &&
         (is_quote(span_end(inside)[1]) || kind_of(span_end(inside)[1]) == TOKEN_WORD));
    return kind == BLANK && joined ? PROSE : kind;
}

// Whether the strings are rows of one length, with spaces for their empty squares.
static bool are_spaced_rows(board_reader *reader) {
    size_t strings = 0, length = 0;
    bool has_spaces = false, regular = true;
    for (span rest = reader->whole, inside; next_string(reader, &rest, &inside);) {
        const string_kind kind = kind_of_string(reader, inside);
        if (kind == PROSE)
            continue;
        regular &= kind != OTHER_SQUARES && (strings++ == 0 || inside.length == length);
        length = inside.length;
        has_spaces |= span_has(inside, ' ');
        reader->padded_strings |= kind == SPACED_ROW && span_trim(inside).length < length;
    }
    return has_spaces && regular && strings == length;
}

nq_status draw_quoted_blanks(board_reader *reader) {
    const span text = reader->whole;
    if (!(span_has(text, '"') || span_has(text, '\'')) || !trim_tokens(text, WHITESPACE).length)
        return NQ_OK;
    const bool as_rows = are_spaced_rows(reader);
    if (!make_writable(reader))
        return NQ_NO_MEMORY;
    for (span rest = reader->whole, inside; next_string(reader, &rest, &inside);) {
        const string_kind kind = kind_of_string(reader, inside);
        char *start = reader->copy + (inside.data - reader->copy);
        if (!as_rows && kind == BLANK)
            start[-1] = '_';
        for (size_t i = 0; as_rows && kind != PROSE && i < inside.length; i++)
            if (start[i] == ' ')
                start[i] = '_';
    }
    return NQ_OK;
}
