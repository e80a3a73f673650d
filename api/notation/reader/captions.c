#include "notation/reader/captions.h"

#include "notation/reader/cells.h"
#include "notation/reader/state.h"

enum { LONGEST_CAPTION = 400, EDGES = TOKEN_SPACE | TOKEN_NEWLINE };

// Whether these letters, which `after` follows, can be no part of a board.
static bool is_prose(span letters, span after) {
    static const char *const values[] = {"null", "none", "true", "false", "nan", "inf", NULL};
    after = trim_tokens(after, TOKEN_SPACE);
    if (after.length && *after.data == '=')
        return true;
    bool squares = true, files = true;
    for (size_t i = 0; i < letters.length; i++) {
        squares &= is_one_of(letters.data[i], "QqXxOo");
        files &= lower_case(letters.data[i]) - lower_case(letters.data[0]) == (int)i ||
                 lower_case(letters.data[0]) - lower_case(letters.data[i]) == (int)i;
    }
    bool queen_on_file = letters.length == 2 && lower_case(*letters.data) == 'q';
    return !squares && !(files && is_letter(*letters.data)) && !queen_on_file &&
           !is_among(letters, values);
}

// A solution's row in any two symbols, such as "○●○○": one of them stands there once.
static bool is_drawn_row(span line) {
    symbol_counts seen = {0};
    while (line.length && !seen.has_more)
        if (kind_of(*line.data) != TOKEN_WORD || is_digit(*line.data))
            take_byte(&line);
        else
            count_symbol(&seen, take_character(&line));
    return seen.counts[0] + seen.counts[1] >= 4 && symbol_counted(&seen, 1) >= 0;
}

static bool is_caption(span line) {
    if (line.length > LONGEST_CAPTION || is_drawn_row(line))
        return false;
    for (span letters; (letters = next_letters(&line)).length;)
        if (is_prose(letters, line))
            return true;
    return false;
}

// Both look no further than a caption can reach.
static span first_line(span text) {
    text.length = text.length > LONGEST_CAPTION ? LONGEST_CAPTION + 1 : text.length;
    return take_until(&text, TOKEN_NEWLINE);
}

static span last_line(span text) {
    const char *start = span_end(text);
    while (start > text.data && span_end(text) - start <= LONGEST_CAPTION &&
           kind_of(start[-1]) != TOKEN_NEWLINE)
        start--;
    return span_from(text, start);
}

static bool leaves_a_bracket_open(span line) {
    int depth = 0;
    for (; line.length; take_byte(&line))
        depth += (kind_of(*line.data) == TOKEN_OPEN) - (kind_of(*line.data) == TOKEN_CLOSE);
    return depth > 0;
}

// A label opens with a word, and ends at a bracket or after ":" or "=". Returns its end, or NULL.
static const char *label_end(span line) {
    span after = line, letters = next_letters(&after);
    if (letters.data != line.data || !letters.length)
        return NULL;
    for (const char *at = span_end(letters); at < span_end(line); at++) {
        span rest = span_from(line, at + 1);
        if (kind_of(*at) == TOKEN_OPEN)
            return is_caption(span_until(line, at)) ? at : NULL;
        if (*at == '=' && first_token(rest, WHITESPACE).kind == TOKEN_OPEN)
            return at + 1;
        bool in_square = is_digit(at[-1]) && rest.length && is_digit(at[1]);
        if (is_one_of(*at, ":=") && !in_square && is_caption(span_until(line, at)))
            return at + 1;
    }
    return NULL;
}

static bool is_fen_record(span line) {
    size_t slashes = 0;
    for (; line.length && kind_of(*line.data) != TOKEN_SPACE; take_byte(&line))
        slashes += *line.data == '/';
    return slashes > 2;
}

// A table's header in single letters, which would else be taken for squares or file labels.
static bool is_axis_heading(span line) {
    static const char *const headings[] = {"xy", "yx", "rc", "cr", "ij", NULL};
    const span first = next_token(&line, PUNCTUATION).text,
               second = next_token(&line, PUNCTUATION).text;
    if (first.length != 1 || second.length != 1 || first_token(line, PUNCTUATION).kind != TOKEN_END)
        return false;
    const char letters[] = {*first.data, *second.data};
    return is_among(span_between(letters, letters + 2), headings);
}

bool is_caption_line(span line) {
    return (is_caption(line) || is_axis_heading(line)) && !leaves_a_bracket_open(line) &&
           !is_fen_record(line) &&
           !(first_token(line, WHITESPACE).kind & BRACKETS && may_hold_data(line));
}

bool is_ruled_line(span line) {
    const span rule = trim_tokens(line, WHITESPACE | SEPARATORS);
    bool even = rule.length >= 3 && is_one_of(*rule.data, "-=*_~#+");
    for (size_t i = 0; even && i < rule.length; i++)
        even = rule.data[i] == *rule.data || rule.data[i] == ' ';
    return even || !rule.length;
}

// It has a line to itself, or the gap after it does not occur again in its line.
span leading_number(span text) {
    const span line = first_line(text);
    span rest = span_after(line, line.length && is_one_of(*line.data, "[(#"));
    if (!rest.length || !is_digit(*rest.data))
        return (span){0};
    take_digits(&rest);
    span gap = {rest.data, 0};
    for (; rest.length && is_one_of(*rest.data, " \t,;:.)]"); take_byte(&rest))
        gap.length++;
    const span mark = span_trim(gap).length ? span_trim(gap) : gap;
    const bool in_fraction = gap.length && rest.data[-1] == '.';
    const bool apart = rest.length ? gap.length && !in_fraction &&
                                         !memmem(rest.data, rest.length, mark.data, mark.length)
                                   : !span_trim(gap).length;
    return apart ? span_until(line, rest.data) : (span){0};
}

// `part` begins or ends the text.
static void remove_part(board_reader *reader, span part) {
    const span text = reader->text;
    reader->text = trim_tokens(part.data == text.data ? span_from(text, span_end(part))
                                                      : span_until(text, part.data),
                               EDGES);
}

static void remove_label(board_reader *reader, const char *end) {
    const span label = span_until(reader->text, end);
    note_caption(&reader->captions, label, reader->role);
    reader->captions.label = true;
    remove_part(reader, label);
}

// Leaves the list of "board = np.array([...], dtype=int32)".
static void remove_call(board_reader *reader) {
    const span text = reader->text;
    const char *open = memmem(text.data, first_line(text).length, "([", 2);
    const char *close = open ? memrchr(open, ']', span_from(text, open).length) : NULL;
    if (!close || open == text.data || !is_wordy(open[-1]) || span_end(text)[-1] != ')')
        return;
    const span arguments = span_from(text, close + 1);
    if (arguments.length == 1 || (*arguments.data == ',' && span_has(arguments, '='))) {
        remove_part(reader, arguments);
        remove_label(reader, open + 1);
    }
}

// Takes lines off one end of the text while they are captions, and leaves at least one.
static void remove_lines(board_reader *reader, span (*edge_line)(span), unsigned margins,
                         bool with_data) {
    span line;
    while ((line = edge_line(reader->text)).length < reader->text.length &&
           !is_abandoned(reader->abandoned)) {
        const bool ruled = line.length <= LONGEST_CAPTION && is_ruled_line(line);
        if (is_caption_line(line) && (with_data || !may_hold_data(line)))
            note_caption(&reader->captions, line, reader->role);
        else if (ruled && margins & RULED_LINES)
            reader->captions.margins |= RULED_LINES;
        else if (!ruled || !span_has(line, '=')) // an = is never a square, so its lines always go
            return;
        reader->captions.empty_cells |= !trim_tokens(line, PUNCTUATION).length;
        remove_part(reader, line);
    }
}

// A judge's first line may give n before the number of squares, as in "6 1".
static span number_before(span text, uint32_t n) {
    span rest = first_line(text);
    uint32_t number;
    const bool gives_n = parse_number(next_token(&rest, 0).text, &number) && n && number == n;
    rest = span_trim(rest);
    return gives_n && parse_number(rest, &number) ? rest : leading_number(text);
}

void remove_captions(board_reader *reader, unsigned margins) {
    caption_facts *facts = &reader->captions;
    *facts = (caption_facts){0};
    reader->text = trim_tokens(reader->whole, EDGES);
    remove_lines(reader, first_line, margins, false);
    const span number =
        margins & NUMBER_BEFORE ? number_before(reader->text, reader->given_n) : (span){0};
    if (number.length && span_end(number) < span_end(trim_tokens(reader->text, PUNCTUATION))) {
        facts->margins |= NUMBER_BEFORE;
        facts->number_before = number;
        remove_part(reader, span_until(reader->text, span_end(number)));
    }
    // "q = [2, 4, 1, 3]" is the board if only prose follows it, and else a title.
    const span first = first_line(reader->text);
    if (is_caption_line(first) && may_hold_data(first))
        remove_lines(reader, last_line, margins, false);
    remove_lines(reader, first_line, margins, true);
    remove_call(reader); // before its last line is taken for prose
    remove_lines(reader, last_line, margins, true);
    const span last = last_line(reader->text);
    if (margins & NUMBER_AFTER && last.length < reader->text.length &&
        parse_number(span_trim(last), &(uint32_t){0})) {
        facts->margins |= NUMBER_AFTER;
        facts->number_after = span_trim(last);
        remove_part(reader, last);
        remove_lines(reader, last_line, margins, true);
    }
    remove_call(reader);
    const char *end;
    for (int labels = 0; labels < 2 && (end = label_end(first_line(reader->text))); labels++)
        remove_label(reader, end);
}
