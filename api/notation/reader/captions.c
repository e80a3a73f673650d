#include "notation/reader/captions.h"

#include "notation/reader/caption_words.h"

enum { LONGEST_CAPTION = 400, EDGES = TOKEN_SPACE | TOKEN_NEWLINE };

// Whether these letters, which `after` follows, can be no part of a board.
static bool is_prose(nq_span letters, nq_span after) {
    static const char *const values[] = {"null", "none", "true", "false", "nan", "inf", NULL};
    after = nq_trim(after, TOKEN_SPACE);
    if (span_length(after) && *after.start == '=')
        return true;
    bool squares = true, files = true;
    for (size_t i = 0; i < span_length(letters); i++) {
        squares &= is_one_of(letters.start[i], "QqXxOo");
        files &= lower_case(letters.start[i]) - lower_case(letters.start[0]) == (int)i ||
                 lower_case(letters.start[0]) - lower_case(letters.start[i]) == (int)i;
    }
    bool queen_on_file = span_length(letters) == 2 && lower_case(*letters.start) == 'q';
    return !squares && !(files && is_letter(*letters.start)) && !queen_on_file &&
           !nq_is_among(letters, values);
}

static bool is_caption(nq_span line) {
    if (span_length(line) > LONGEST_CAPTION)
        return false;
    for (nq_span letters; span_length(letters = nq_next_letters(&line));)
        if (is_prose(letters, line))
            return true;
    return false;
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
    nq_span after = line, letters = nq_next_letters(&after);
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

// Takes ", dtype=int32)" off the end of a printed array, and returns whether it was there.
static bool remove_keyword_arguments(nq_span *text) {
    static const char *const keywords[] = {"dtype", "device", NULL};
    if (!span_length(*text) || text->end[-1] != ')')
        return false;
    nq_span rest = {text->end, text->end};
    while (rest.start > text->start && span_length(rest) < LONGEST_CAPTION && rest.start[-1] != ']')
        rest.start--;
    const char *array_end = rest.start;
    if (array_end == text->start || array_end[-1] != ']' ||
        next_token(&rest, WHITESPACE).kind != TOKEN_COMMA)
        return false;
    nq_span argument = first_token(rest, WHITESPACE).text;
    if (!nq_is_among(nq_next_letters(&argument), keywords) || !span_has(argument, '='))
        return false;
    text->end = array_end;
    return true;
}

// Also removes the call around the board in "board = np.array([...])", whose end may be gone.
static void remove_labels(nq_span *text, bool call_is_open, nq_captions *captions) {
    for (int labels = 0; labels < 2; labels++) {
        const char *end = label_end(first_line(*text));
        if (!end)
            return;
        nq_note_caption(captions, (nq_span){text->start, end});
        captions->label = true;
        *text = nq_trim((nq_span){end, text->end}, EDGES);
        if (span_length(*text) >= 2 && *text->start == '(' &&
            (call_is_open || text->end[-1] == ')') && is_wordy(end[-1]) && text->start == end &&
            text->start[1] == '[')
            *text = (nq_span){text->start + 1, text->end - !call_is_open};
    }
}

static bool is_fen_record(nq_span line) {
    size_t slashes = 0;
    for (; line.start < line.end && kind_of(*line.start) != TOKEN_SPACE; line.start++)
        slashes += *line.start == '/';
    return slashes > 2;
}

// A table's header in single letters, which would else be taken for squares or file labels.
static bool is_axis_heading(nq_span line) {
    static const char *const headings[] = {"xy", "yx", "rc", "cr", "ij", NULL};
    const nq_span first = next_token(&line, PUNCTUATION).text,
                  second = next_token(&line, PUNCTUATION).text;
    if (span_length(first) != 1 || span_length(second) != 1 ||
        first_token(line, PUNCTUATION).kind != TOKEN_END)
        return false;
    const char letters[] = {*first.start, *second.start};
    return nq_is_among((nq_span){letters, letters + 2}, headings);
}

static bool is_caption_line(nq_span line) {
    return (is_caption(line) || is_axis_heading(line)) && !leaves_a_bracket_open(line) &&
           !is_fen_record(line) &&
           !(first_token(line, WHITESPACE).kind & BRACKETS && nq_may_hold_data(line));
}

// Passes over rules and a spreadsheet's empty rows, which may be part of a board or of its title.
static nq_span skip_filler_lines(nq_span text, const atomic_bool *abandoned) {
    const char *line_start = text.start;
    for (const char *at = text.start; at < text.end && !is_abandoned(abandoned); at++) {
        if (kind_of(*at) == TOKEN_NEWLINE)
            line_start = at + 1;
        else if (!(kind_of(*at) & (WHITESPACE | SEPARATORS)) && *at != '-' && *at != '=')
            break;
    }
    return (nq_span){line_start, text.end};
}

static void remove_titles(nq_span *text, const atomic_bool *abandoned, nq_captions *captions) {
    for (nq_span line; (line = first_line(skip_filler_lines(*text, abandoned))).end < text->end &&
                       is_caption_line(line) && !is_abandoned(abandoned);) {
        nq_note_caption(captions, line);
        *text = nq_trim((nq_span){line.end, text->end}, EDGES);
    }
    const nq_span underline = first_line(*text);
    if (captions->found && span_has(underline, '=') &&
        skip_filler_lines(*text, abandoned).start > underline.end)
        *text = nq_trim((nq_span){underline.end, text->end}, EDGES);
}

nq_captions nq_remove_captions(nq_span *text, const atomic_bool *abandoned) {
    nq_captions captions = {0};
    *text = nq_trim(*text, EDGES);
    remove_titles(text, abandoned, &captions);
    const bool call_is_open = remove_keyword_arguments(text);
    for (nq_span line; (line = last_line(*text)).start > text->start && is_caption_line(line) &&
                       !is_abandoned(abandoned);) {
        nq_note_caption(&captions, line);
        *text = nq_trim((nq_span){text->start, line.start}, EDGES);
    }
    remove_labels(text, call_is_open, &captions);
    return captions;
}
