#include "notation/reader/caption_words.h"

nq_span nq_next_letters(nq_span *rest) {
    while (rest->start < rest->end && !is_wordy(*rest->start))
        rest->start++;
    const char *start = rest->start;
    while (rest->start < rest->end && is_wordy(*rest->start))
        rest->start++;
    return (nq_span){start, rest->start};
}

bool nq_is_among(nq_span word, const char *const *names) {
    while (*names && !nq_word_is(word, *names))
        names++;
    return *names != NULL;
}

// Even if mistyped, as "bb4" is.
static bool is_like_square(nq_span word) {
    return span_length(word) <= 4 && !span_has(word, '=') && !span_has(word, '#') &&
           !is_digit(*word.start) && is_digit(word.end[-1]);
}

bool nq_may_hold_data(nq_span line) {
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

static const char *const columns[] = {"col",   "cols", "column", "columns", "file",
                                      "files", "x",    "c",      "列",      NULL};
static const char *const rows[] = {"row", "rows", "rank", "ranks", "y", "r", "行", NULL};

static size_t count_occurrences(nq_span text, const char *const *words) {
    size_t count = 0;
    for (const char *at = text.start; at < text.end; at++)
        for (size_t i = 0; (unsigned char)*at >= 0x80 && words[i]; i++)
            count += strlen(words[i]) <= (size_t)(text.end - at) &&
                     memcmp(at, words[i], strlen(words[i])) == 0;
    return count;
}

// As in "QueenD5" and "d 5".
static bool is_file_before_rank(nq_span name, nq_span after) {
    if (span_length(name) == 1 && lower_case(*name.start) >= 'a' && lower_case(*name.start) <= 'h')
        after = nq_trim(after, TOKEN_SPACE);
    return is_letter(name.end[-1]) && span_length(after) && is_digit(*after.start);
}

// As in "Queen at row 4, column 4", "third row" or "第5行".
static void note_places(nq_captions *captions, nq_span caption) {
    static const char *const numerals[] = {
        "zero",  "one",     "two",    "three", "four",   "five",   "six",    "seven",
        "eight", "nine",    "ten",    "first", "second", "third",  "fourth", "fifth",
        "sixth", "seventh", "eighth", "last",  "top",    "bottom", NULL};
    static const char *const other_places[] = {"line",  "square", "cell",    "base",
                                               "based", "index",  "indexed", NULL};
    static const char *const additions[] = {"plus",   "also",   "etc",      "corner",    "corners",
                                            "centre", "center", "diagonal", "diagonals", NULL};
    // Chinese puts no spaces around its words.
    static const char *const chinese_numerals[] = {"一", "二", "三", "四", "五", "六",
                                                   "七", "八", "九", "十", NULL};
    static const char *const chinese_lines[] = {"行", "列", NULL};
    size_t numbers = count_occurrences(caption, chinese_numerals);
    bool line_named = count_occurrences(caption, chinese_lines) > 0, place_named = false;
    for (const char *at = caption.start; at < caption.end; at++)
        numbers += is_digit(*at) && (at == caption.start || !is_digit(at[-1]));
    bool after_column = false, continues = false;
    for (nq_span rest = caption, name; span_length(name = nq_next_letters(&rest));) {
        const bool is_letter_alone = span_length(name) == 1, is_column = nq_is_among(name, columns);
        numbers += nq_is_among(name, numerals) || (after_column && is_letter_alone) ||
                   is_file_before_rank(name, rest);
        continues |= nq_is_among(name, additions);
        after_column = is_column && !is_letter_alone;
        line_named |= !is_letter_alone && (is_column || nq_is_among(name, rows));
        place_named |= nq_is_among(name, other_places);
    }
    if (continues || numbers >= 2 || (numbers && (line_named || place_named)))
        captions->worded = caption;
    captions->names_line |= numbers && line_named;
}

// "Free:" in front of blocked squares, or "Blocked:" in front of queens, is not to be ignored.
static void note_meaning(nq_captions *captions, nq_span caption) {
    static const char *const negations[] = {"except", "not", "free", "allowed", NULL};
    static const char *const queens[] = {"queen", "queens", NULL};
    static const char *const blocked[] = {"blocked", "forbidden", NULL};
    nq_span rest = caption;
    const nq_span first = nq_next_letters(&rest);
    if (nq_is_among(first, blocked))
        captions->of_blocked = caption;
    if (nq_is_among(first, queens) && first.start == caption.start)
        captions->of_queens = caption;
    rest = caption;
    for (nq_span name; span_length(name = nq_next_letters(&rest));)
        if (nq_is_among(name, negations))
            captions->negating = caption;
}

// As in "n = 8" and "8 queens".
static void note_size(nq_captions *captions, nq_span caption) {
    nq_span rest = caption;
    const uint32_t leading = take_digits(&rest);
    if (leading && nq_word_is(nq_next_letters(&rest), "queens"))
        captions->size = leading;
    rest = caption;
    for (nq_span name; span_length(name = nq_next_letters(&rest));) {
        nq_span after = nq_trim(rest, TOKEN_SPACE);
        if (nq_word_is(name, "n") && span_length(after) && *after.start++ == '=') {
            after = nq_trim(after, TOKEN_SPACE);
            captions->size = take_digits(&after);
        }
    }
}

void nq_note_caption(nq_captions *captions, nq_span caption) {
    bool column_named = false, row_named = false;
    size_t words = 0;
    nq_span rest = caption;
    for (nq_token token; (token = next_token(&rest, PUNCTUATION)).kind != TOKEN_END; words++) {
        uint32_t number;
        if (parse_number(token.text, &number))
            captions->numbered = caption;
        nq_span name = nq_next_letters(&token.text);
        column_named |= !row_named && nq_is_among(name, columns);
        row_named |= nq_is_among(name, rows);
    }
    captions->found = true;
    captions->columns_first |= row_named && column_named;
    captions->row_heading |= row_named && words <= 2;
    if (nq_may_hold_data(caption))
        captions->doubtful = caption;
    note_places(captions, caption);
    note_meaning(captions, caption);
    note_size(captions, caption);
}
