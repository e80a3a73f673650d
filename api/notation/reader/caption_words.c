// What the words of a caption say about the board beside it.
#include <unistr.h>

#include "notation/reader/captions.h"

span next_letters(span *rest) {
    while (rest->length && !is_wordy(*rest->data))
        take_byte(rest);
    const char *start = rest->data;
    while (rest->length && is_wordy(*rest->data))
        take_byte(rest);
    return span_between(start, rest->data);
}

// Even if mistyped, as "bb4" is.
static bool is_like_square(span word) {
    return word.length <= 4 && !span_has(word, '=') && !span_has(word, '#') &&
           !is_digit(*word.data) && is_digit(span_end(word)[-1]);
}

bool may_hold_data(span line) {
    bool after_number = false;
    span rest = line;
    for (text_token token; (token = next_token(&rest, PUNCTUATION)).kind != TOKEN_END;) {
        uint32_t number;
        const bool is_number = parse_number(token.text, &number);
        const bool after_colon = token.text.data > line.data && token.text.data[-1] == ':';
        const bool before_colon =
            rest.length > 1 && *rest.data == ':' && kind_of(rest.data[1]) == TOKEN_WORD;
        if (is_number ? after_number || after_colon || before_colon : is_like_square(token.text))
            return true;
        after_number = is_number;
    }
    return false;
}

static const char *const columns[] = {"col",   "cols", "column", "columns", "file",
                                      "files", "x",    "c",      "列",      NULL};
static const char *const rows[] = {"row", "rows", "rank", "ranks", "y", "r", "行", NULL};

// As in "QueenD5" and "d 5".
static bool is_file_before_rank(span name, span after) {
    if (name.length == 1 && lower_case(*name.data) >= 'a' && lower_case(*name.data) <= 'h')
        after = trim_tokens(after, TOKEN_SPACE);
    return is_letter(span_end(name)[-1]) && after.length && is_digit(*after.data);
}

// As in "Queen at row 4, column 4", "third row" or "第5行".
static void note_places(caption_facts *captions, span caption) {
    static const char *const numerals[] = {
        "zero",  "one",     "two",    "three", "four",   "five",   "six",    "seven",
        "eight", "nine",    "ten",    "first", "second", "third",  "fourth", "fifth",
        "sixth", "seventh", "eighth", "last",  "top",    "bottom", NULL};
    static const char *const other_places[] = {"line",  "square", "cell",    "base",
                                               "based", "index",  "indexed", NULL};
    static const char *const additions[] = {"plus",   "also",   "etc",      "corner",    "corners",
                                            "centre", "center", "diagonal", "diagonals", NULL};
    size_t numbers = 0;
    bool line_named = false, place_named = false;
    for (span rest = caption; rest.length;) {
        const bool in_number = rest.data > caption.data && is_digit(rest.data[-1]);
        const uint32_t character = take_character(&rest);
        numbers += !in_number && character >= '0' && character <= '9';
        // Chinese puts no spaces around its words.
        numbers += character && u32_strchr(U"一二三四五六七八九十", character);
        line_named |= character == U'行' || character == U'列';
    }
    bool after_column = false, continues = false;
    for (span rest = caption, name; (name = next_letters(&rest)).length;) {
        const bool is_letter_alone = name.length == 1, is_column = is_among(name, columns);
        numbers += is_among(name, numerals) || (after_column && is_letter_alone) ||
                   is_file_before_rank(name, rest);
        continues |= is_among(name, additions);
        after_column = is_column && !is_letter_alone;
        line_named |= !is_letter_alone && (is_column || is_among(name, rows));
        place_named |= is_among(name, other_places);
    }
    if (continues || numbers >= 2 || (numbers && (line_named || place_named)))
        captions->worded = caption;
    captions->names_line |= numbers && line_named;
}

bool contradicts(span words, board_role role) {
    static const char *const negations[] = {"except", "not", "free", "allowed", NULL};
    static const char *const queens[] = {"queen", "queens", NULL};
    static const char *const blocked[] = {"block", "blocked", "forbidden", NULL};
    span rest = words, name = next_letters(&rest);
    bool denies = role == ROLE_BLOCKED ? is_among(name, queens) && name.data == words.data
                                       : is_among(name, blocked);
    for (; name.length; name = next_letters(&rest))
        denies |= is_among(name, negations);
    return denies;
}

// As in "n = 8" and "8 queens".
static void note_size(caption_facts *captions, span caption) {
    span rest = caption;
    const uint32_t leading = take_digits(&rest);
    if (leading && span_is(next_letters(&rest), "queens"))
        captions->size = leading;
    rest = caption;
    for (span name; (name = next_letters(&rest)).length;) {
        span after = trim_tokens(rest, TOKEN_SPACE);
        if (span_is(name, "n") && after.length && take_byte(&after) == '=') {
            after = trim_tokens(after, TOKEN_SPACE);
            captions->size = take_digits(&after);
        }
    }
}

void note_caption(caption_facts *captions, span caption, board_role role) {
    bool column_named = false, row_named = false;
    size_t words = 0;
    span rest = caption;
    for (text_token token; (token = next_token(&rest, PUNCTUATION)).kind != TOKEN_END; words++) {
        uint32_t number;
        if (parse_number(token.text, &number))
            captions->numbered = caption;
        span name = next_letters(&token.text);
        column_named |= !row_named && is_among(name, columns);
        row_named |= is_among(name, rows);
    }
    captions->found = true;
    captions->columns_first |= row_named && column_named;
    captions->row_heading |= row_named && words <= 2;
    if (may_hold_data(caption))
        captions->with_data = caption;
    note_places(captions, caption);
    if (contradicts(caption, role))
        captions->contrary = caption;
    note_size(captions, caption);
}
