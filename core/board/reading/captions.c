#include "captions.h"

enum { LONGEST_CAPTION = 400, EDGES = TOKEN_SPACE | TOKEN_NEWLINE };

static bool is_wordy(char byte) {
    return is_letter(byte) || (unsigned char)byte >= 0x80;
}

static nq_span next_letters(nq_span *rest) {
    while (rest->start < rest->end && !is_wordy(*rest->start))
        rest->start++;
    const char *start = rest->start;
    while (rest->start < rest->end && is_wordy(*rest->start))
        rest->start++;
    return (nq_span){start, rest->start};
}

static bool is_among(nq_span word, const char *const *names) {
    while (*names && !nq_word_is(word, *names))
        names++;
    return *names != NULL;
}

// Whether these letters, which `after` follows, can be no part of a board.
static bool is_prose(nq_span letters, nq_span after) {
    static const char *const values[] = {"null", "none", "true", "false", "nan", "inf", NULL};
    after = nq_trim(after, TOKEN_SPACE);
    if (span_length(after) && *after.start == '=')
        return true;
    bool squares = true, files = true;
    for (size_t i = 0; i < span_length(letters); i++) {
        squares &= is_one_of(letters.start[i], "QqXx");
        files &= lower_case(letters.start[i]) - lower_case(letters.start[0]) == (int)i ||
                 lower_case(letters.start[0]) - lower_case(letters.start[i]) == (int)i;
    }
    bool queen_on_file = span_length(letters) == 2 && lower_case(*letters.start) == 'q';
    return !squares && !(files && is_letter(*letters.start)) && !queen_on_file &&
           !is_among(letters, values);
}

static bool is_caption(nq_span line) {
    if (span_length(line) > LONGEST_CAPTION)
        return false;
    for (nq_span letters; span_length(letters = next_letters(&line));)
        if (is_prose(letters, line))
            return true;
    return false;
}

// Even if mistyped, as "bb4" is.
static bool is_like_square(nq_span word) {
    return span_length(word) <= 4 && !span_has(word, '=') && !span_has(word, '#') &&
           !is_digit(*word.start) && is_digit(word.end[-1]);
}

// Whether a caption holds a square, half of one, or two numbers in a row.
static bool may_hold_data(nq_span line) {
    bool after_number = false;
    nq_span rest = line;
    for (nq_token token; (token = next_token(&rest, PUNCTUATION)).kind != TOKEN_END;) {
        uint32_t number;
        const bool is_number = parse_number(token.text, &number);
        const bool after_colon = token.text.start > line.start && token.text.start[-1] == ':';
        const bool before_colon =
            span_length(rest) > 1 && *rest.start == ':' && kind_of(rest.start[1]) == TOKEN_WORD;
        if (is_number ? after_number || after_colon || before_colon : is_like_square(token.text))
            return true;
        after_number = is_number;
    }
    return false;
}

static void note_caption(nq_captions *captions, nq_span caption) {
    static const char *const columns[] = {"col",  "cols", "column", "columns",
                                          "file", "x",    "列",     NULL};
    static const char *const rows[] = {"row", "rows", "rank", "y", "行", NULL};
    bool column_named = false, row_named = false;
    size_t words = 0;
    nq_span rest = caption;
    for (nq_token token; (token = next_token(&rest, PUNCTUATION)).kind != TOKEN_END; words++) {
        uint32_t number;
        if (parse_number(token.text, &number))
            captions->numbered = caption;
        nq_span name = next_letters(&token.text);
        column_named |= !row_named && is_among(name, columns);
        row_named |= is_among(name, rows);
    }
    captions->found = true;
    captions->columns_first |= row_named && column_named;
    captions->row_heading |= row_named && words <= 2;
    if (may_hold_data(caption))
        captions->doubtful = caption;
}

// Both look no further than a caption can reach.
static nq_span first_line(nq_span text) {
    const char *end = text.start;
    while (end < text.end && end - text.start <= LONGEST_CAPTION && kind_of(*end) != TOKEN_NEWLINE)
        end++;
    return (nq_span){text.start, end};
}

static nq_span last_line(nq_span text) {
    const char *start = text.end;
    while (start > text.start && text.end - start <= LONGEST_CAPTION &&
           kind_of(start[-1]) != TOKEN_NEWLINE)
        start--;
    return (nq_span){start, text.end};
}

static bool leaves_a_bracket_open(nq_span line) {
    int depth = 0;
    for (; line.start < line.end; line.start++)
        depth += (kind_of(*line.start) == TOKEN_OPEN) - (kind_of(*line.start) == TOKEN_CLOSE);
    return depth > 0;
}

// A label opens with a word, and ends at a bracket or after ":" or "=". Returns its end, or NULL.
static const char *label_end(nq_span line) {
    nq_span after = line, letters = next_letters(&after);
    if (letters.start != line.start || !span_length(letters))
        return NULL;
    for (const char *at = letters.end; at < line.end; at++) {
        nq_span rest = {at + 1, line.end};
        if (kind_of(*at) == TOKEN_OPEN)
            return is_caption((nq_span){line.start, at}) ? at : NULL;
        if (*at == '=' && first_token(rest, WHITESPACE).kind == TOKEN_OPEN)
            return at + 1;
        bool in_square = is_digit(at[-1]) && span_length(rest) && is_digit(at[1]);
        if (is_one_of(*at, ":=") && !in_square && is_caption((nq_span){line.start, at}))
            return at + 1;
    }
    return NULL;
}

// Also removes the call around the board in "board = np.array([...])".
static void remove_labels(nq_span *text, nq_captions *captions) {
    for (int labels = 0; labels < 2; labels++) {
        const char *end = label_end(first_line(*text));
        if (!end)
            return;
        note_caption(captions, (nq_span){text->start, end});
        captions->label = true;
        *text = nq_trim((nq_span){end, text->end}, EDGES);
        if (span_length(*text) >= 2 && *text->start == '(' && text->end[-1] == ')' &&
            is_wordy(end[-1]) && text->start == end && text->start[1] == '[')
            *text = (nq_span){text->start + 1, text->end - 1};
    }
}

static bool is_fen_record(nq_span line) {
    size_t slashes = 0;
    for (; line.start < line.end && kind_of(*line.start) != TOKEN_SPACE; line.start++)
        slashes += *line.start == '/';
    return slashes > 2;
}

static bool is_caption_line(nq_span line) {
    return is_caption(line) && !leaves_a_bracket_open(line) && !is_fen_record(line) &&
           !(first_token(line, WHITESPACE).kind & BRACKETS && may_hold_data(line));
}

// Passes over rules and a spreadsheet's empty rows, which may be part of a board or of its title.
static nq_span skip_filler_lines(nq_span text) {
    const char *line_start = text.start;
    for (const char *at = text.start; at < text.end; at++) {
        if (kind_of(*at) == TOKEN_NEWLINE)
            line_start = at + 1;
        else if (!(kind_of(*at) & (WHITESPACE | SEPARATORS)) && *at != '-' && *at != '=')
            break;
    }
    return (nq_span){line_start, text.end};
}

static void remove_titles(nq_span *text, nq_captions *captions) {
    for (nq_span line;
         (line = first_line(skip_filler_lines(*text))).end < text->end && is_caption_line(line);) {
        note_caption(captions, line);
        *text = nq_trim((nq_span){line.end, text->end}, EDGES);
    }
    const nq_span underline = first_line(*text);
    if (captions->found && span_has(underline, '=') &&
        skip_filler_lines(*text).start > underline.end)
        *text = nq_trim((nq_span){underline.end, text->end}, EDGES);
}

nq_captions nq_remove_captions(nq_span *text) {
    nq_captions captions = {0};
    *text = nq_trim(*text, EDGES);
    remove_titles(text, &captions);
    for (nq_span line; (line = last_line(*text)).start > text->start && is_caption_line(line);) {
        note_caption(&captions, line);
        *text = nq_trim((nq_span){text->start, line.start}, EDGES);
    }
    remove_labels(text, &captions);
    return captions;
}
