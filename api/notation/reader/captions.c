#include "notation/reader/captions.h"

#include "notation/reader/caption_words.h"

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

static bool is_caption(span line) {
    if (line.length > LONGEST_CAPTION)
        return false;
    for (span letters; (letters = next_letters(&line)).length;)
        if (is_prose(letters, line))
            return true;
    return false;
}

// Both look no further than a caption can reach.
static span first_line(span text) {
    const char *end = text.data;
    while (end < span_end(text) && end - text.data <= LONGEST_CAPTION &&
           kind_of(*end) != TOKEN_NEWLINE)
        end++;
    return span_until(text, end);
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

// Takes ", dtype=int32)" off the end of a printed array, and returns whether it was there.
static bool remove_keyword_arguments(span *text) {
    static const char *const keywords[] = {"dtype", "device", NULL};
    if (!text->length || span_end(*text)[-1] != ')')
        return false;
    span rest = {span_end(*text), 0};
    while (rest.data > text->data && rest.length < LONGEST_CAPTION && rest.data[-1] != ']')
        rest = span_from(rest, rest.data - 1);
    const char *array_end = rest.data;
    if (array_end == text->data || array_end[-1] != ']' ||
        next_token(&rest, WHITESPACE).kind != TOKEN_COMMA)
        return false;
    span argument = first_token(rest, WHITESPACE).text;
    if (!is_among(next_letters(&argument), keywords) || !span_has(argument, '='))
        return false;
    *text = span_until(*text, array_end);
    return true;
}

// Also removes the call around the board in "board = np.array([...])", whose end may be gone.
static void remove_labels(span *text, bool call_is_open, caption_facts *captions) {
    for (int labels = 0; labels < 2; labels++) {
        const char *end = label_end(first_line(*text));
        if (!end)
            return;
        note_caption(captions, span_until(*text, end));
        captions->label = true;
        *text = trim_tokens(span_from(*text, end), EDGES);
        if (text->length >= 2 && *text->data == '(' &&
            (call_is_open || span_end(*text)[-1] == ')') && is_wordy(end[-1]) &&
            text->data == end && text->data[1] == '[')
            *text = span_between(text->data + 1, span_end(*text) - !call_is_open);
    }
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

static bool is_caption_line(span line) {
    return (is_caption(line) || is_axis_heading(line)) && !leaves_a_bracket_open(line) &&
           !is_fen_record(line) &&
           !(first_token(line, WHITESPACE).kind & BRACKETS && may_hold_data(line));
}

// Passes over rules and a spreadsheet's empty rows, which may be part of a board or of its title.
static span skip_filler_lines(span text, const atomic_bool *abandoned) {
    const char *line_start = text.data;
    for (const char *at = text.data; at < span_end(text) && !is_abandoned(abandoned); at++) {
        if (kind_of(*at) == TOKEN_NEWLINE)
            line_start = at + 1;
        else if (!(kind_of(*at) & (WHITESPACE | SEPARATORS)) && *at != '-' && *at != '=')
            break;
    }
    return span_from(text, line_start);
}

static void remove_titles(span *text, const atomic_bool *abandoned, caption_facts *captions) {
    for (span line;
         span_end(line = first_line(skip_filler_lines(*text, abandoned))) < span_end(*text) &&
         is_caption_line(line) && !is_abandoned(abandoned);) {
        note_caption(captions, line);
        *text = trim_tokens(span_from(*text, span_end(line)), EDGES);
    }
    const span underline = first_line(*text);
    if (captions->found && span_has(underline, '=') &&
        skip_filler_lines(*text, abandoned).data > span_end(underline))
        *text = trim_tokens(span_from(*text, span_end(underline)), EDGES);
}

caption_facts remove_captions(span *text, const atomic_bool *abandoned) {
    caption_facts captions = {0};
    *text = trim_tokens(*text, EDGES);
    remove_titles(text, abandoned, &captions);
    const bool call_is_open = remove_keyword_arguments(text);
    for (span line; (line = last_line(*text)).data > text->data && is_caption_line(line) &&
                    !is_abandoned(abandoned);) {
        note_caption(&captions, line);
        *text = trim_tokens(span_until(*text, line.data), EDGES);
    }
    remove_labels(text, call_is_open, &captions);
    return captions;
}
