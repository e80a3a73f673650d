// Cuts plain text into words and punctuation. The reader stores no tokens: each of its passes cuts
// the text again, which is quicker than keeping them and needs no memory.
#pragma once

#include <stdatomic.h>
#include <string.h>

#include "nqueens.h"

typedef struct {
    const char *start, *end;
} nq_span;

// One bit each, so that a set of kinds is their sum.
typedef enum {
    TOKEN_WORD = 0,
    TOKEN_SPACE = 1 << 0, // and quotes, once quotes.c has drawn their empty squares
    TOKEN_TAB = 1 << 1,
    TOKEN_NEWLINE = 1 << 2,
    TOKEN_COMMA = 1 << 3,
    TOKEN_SEMICOLON = 1 << 4,
    TOKEN_SLASH = 1 << 5,
    TOKEN_BAR = 1 << 6,
    TOKEN_COLON = 1 << 7,
    TOKEN_OPEN = 1 << 8,
    TOKEN_CLOSE = 1 << 9,
    TOKEN_END = 1 << 10,
} nq_token_kind;

enum {
    WHITESPACE = TOKEN_SPACE | TOKEN_TAB | TOKEN_NEWLINE,
    SEPARATORS = TOKEN_COMMA | TOKEN_SEMICOLON,
    BRACKETS = TOKEN_OPEN | TOKEN_CLOSE,
    PUNCTUATION = TOKEN_END - 1,
};

typedef struct {
    unsigned kind;
    nq_span text;
} nq_token;

extern const uint16_t nq_token_kinds[256];

// Each pass over the whole text asks this as it goes, and ends early. So does every later pass, and
// read_board discards what they leave. A pass over one word or gap need not ask, since none is
// longer than LONGEST_STRETCH bytes.
static inline bool is_abandoned(const atomic_bool *flag) {
    return atomic_load_explicit(flag, memory_order_relaxed);
}

enum { LONGEST_STRETCH = 2 << 20 };

static inline unsigned kind_of(char byte) {
    return nq_token_kinds[(unsigned char)byte];
}

static inline size_t span_length(nq_span span) {
    return (size_t)(span.end - span.start);
}

static inline bool span_has(nq_span span, char byte) {
    return memchr(span.start, byte, span_length(span)) != NULL;
}

// <ctype.h> depends on the locale, which belongs to the library's caller.
static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline char lower_case(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static inline bool is_letter(char byte) {
    return lower_case(byte) >= 'a' && lower_case(byte) <= 'z';
}

// A queen, or the mark of a blocked square.
static inline bool is_piece(char byte) {
    return lower_case(byte) == 'q' || lower_case(byte) == 'x' || byte == '*' || byte == '#';
}

static inline bool is_one_of(char byte, const char *bytes) {
    return byte && strchr(bytes, byte);
}

// Takes the next token off the front of `rest`, passing over the kinds in `skipped`.
static inline nq_token next_token(nq_span *rest, unsigned skipped) {
    const char *start = rest->start;
    while (start < rest->end && kind_of(*start) & skipped)
        start++;
    if (start == rest->end) {
        rest->start = start;
        return (nq_token){TOKEN_END, {start, start}};
    }
    unsigned kind = kind_of(*start);
    const char *end = start + 1;
    while (kind == TOKEN_WORD && end < rest->end && kind_of(*end) == TOKEN_WORD)
        end++;
    rest->start = end;
    return (nq_token){kind, {start, end}};
}

static inline nq_token first_token(nq_span text, unsigned skipped) {
    return next_token(&text, skipped);
}

// Takes the digits off the front of `rest`. Any number above NQ_MAX_N comes out as some such
// number.
static inline uint32_t take_digits(nq_span *rest) {
    uint32_t number = 0;
    for (; rest->start < rest->end && is_digit(*rest->start); rest->start++)
        if (number <= NQ_MAX_N)
            number = number * 10 + (uint32_t)(*rest->start - '0');
    return number;
}

// Continues `*number` with a fraction and an exponent. False unless the result is whole.
bool nq_parse_decimals(nq_span rest, uint32_t *number);

// A whole number, also as NumPy and spreadsheets print one: "4.", "4.0" and "1.2e+01".
static inline bool parse_number(nq_span word, uint32_t *number) {
    const char *start = word.start;
    *number = take_digits(&word);
    return word.start != start && (word.start == word.end || nq_parse_decimals(word, number));
}

nq_span nq_trim(nq_span text, unsigned kinds);

// Compares in any case with `keyword`, which is in lower case.
bool nq_word_is(nq_span word, const char *keyword);

// JSON's "null" or Python's "None".
bool nq_is_null(nq_span word);

// A square such as "b4" or "Qb4". The file counts from 0 and the rank from 1.
bool nq_parse_algebraic(nq_span word, uint32_t *file, uint32_t *rank);
