#include "notation/reader/tokens.h"

const uint16_t nq_token_kinds[256] = {
    [' '] = TOKEN_SPACE,     ['"'] = TOKEN_SPACE,    ['\''] = TOKEN_SPACE,   ['`'] = TOKEN_SPACE,
    ['\t'] = TOKEN_TAB,      ['\n'] = TOKEN_NEWLINE, ['\r'] = TOKEN_NEWLINE, [','] = TOKEN_COMMA,
    [';'] = TOKEN_SEMICOLON, ['/'] = TOKEN_SLASH,    ['|'] = TOKEN_BAR,      [':'] = TOKEN_COLON,
    ['<'] = TOKEN_OPEN,      ['['] = TOKEN_OPEN,     ['{'] = TOKEN_OPEN,     ['('] = TOKEN_OPEN,
    ['>'] = TOKEN_CLOSE,     [']'] = TOKEN_CLOSE,    ['}'] = TOKEN_CLOSE,    [')'] = TOKEN_CLOSE,
};

nq_span nq_trim(nq_span text, unsigned kinds) {
    while (text.start < text.end && kind_of(*text.start) & kinds)
        text.start++;
    while (text.start < text.end && kind_of(text.end[-1]) & kinds)
        text.end--;
    return text;
}

bool nq_parse_decimals(nq_span rest, uint32_t *number) {
    rest.start += *rest.start == '.';
    nq_span fraction = rest;
    take_digits(&rest);
    fraction.end = rest.start;
    uint32_t exponent = 0;
    if (span_length(rest) > 2 && lower_case(rest.start[0]) == 'e' && rest.start[1] == '+') {
        rest.start += 2;
        exponent = take_digits(&rest);
    }
    if (span_length(rest) || exponent > 9)
        return false;
    for (; exponent; exponent--) {
        uint32_t digit = span_length(fraction) ? (uint32_t)(*fraction.start++ - '0') : 0;
        if (*number <= NQ_MAX_N)
            *number = *number * 10 + digit;
    }
    return take_digits(&fraction) == 0;
}

bool nq_word_is(nq_span word, const char *keyword) {
    for (; word.start < word.end; word.start++, keyword++)
        if (!*keyword || lower_case(*word.start) != *keyword)
            return false;
    return !*keyword;
}

bool nq_is_null(nq_span word) {
    return nq_word_is(word, "null") || nq_word_is(word, "none");
}

bool nq_parse_algebraic(nq_span word, uint32_t *file, uint32_t *rank) {
    if (span_length(word) > 2 && lower_case(word.start[0]) == 'q' && is_letter(word.start[1]))
        word.start++;
    if (span_length(word) < 2 || !is_letter(word.start[0]) || word.start[1] == '0')
        return false;
    *file = (uint32_t)(lower_case(*word.start++) - 'a');
    return parse_number(word, rank);
}
