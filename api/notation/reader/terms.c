// Logic programs print a square as "queen(1,2)", and NumPy prints a number as "np.int64(1)". This
// rewrites such terms as "1:2" and "1", which the notations know.
#include "notation/reader/state.h"

enum { LONGEST_NAME = 40 };

// The length of "1,2)" or "1)" at the front of `rest`, or 0.
static size_t arguments_length(span rest) {
    const char *start = rest.data;
    uint32_t number;
    for (int arguments = 0; arguments < 2; arguments++) {
        if (!parse_number(next_token(&rest, TOKEN_SPACE).text, &number))
            return 0;
        const text_token after = next_token(&rest, TOKEN_SPACE);
        if (after.kind != TOKEN_COMMA)
            return span_is(after.text, ")") ? (size_t)(rest.data - start) : 0;
    }
    return 0;
}

// The name and the bracket of the first term, if the text is that term or has more of its name.
// A lone "solve(8)" is a title.
static span find_term_opening(const board_reader *reader) {
    const span text = trim_tokens(reader->whole, WHITESPACE);
    for (span rest = text; span_has(rest, '(') && !is_abandoned(reader->abandoned);) {
        const span before = span_cut(&rest, '(');
        const char *name = span_end(before);
        while (name > before.data && kind_of(name[-1]) == TOKEN_WORD &&
               rest.data - name < LONGEST_NAME)
            name--;
        const span opening = span_between(name, rest.data);
        if (!is_letter(*name) || !arguments_length(rest))
            continue;
        const bool alone = name == text.data && rest.length <= arguments_length(rest) + 1;
        return alone || memmem(rest.data, rest.length, name, opening.length) ? opening : (span){0};
    }
    return (span){0};
}

nq_status rewrite_terms(board_reader *reader) {
    const span found = find_term_opening(reader);
    if (!found.length)
        return NQ_OK;
    char kept[LONGEST_NAME];
    const span opening = {memcpy(kept, found.data, found.length), found.length};
    if (!make_writable(reader))
        return NQ_NO_MEMORY;
    char *at = reader->copy, *end = at + reader->whole.length;
    while (!is_abandoned(reader->abandoned) &&
           (at = memmem(at, (size_t)(end - at), opening.data, opening.length))) {
        at += opening.length;
        const size_t length = arguments_length(span_between(at, end));
        if (!length)
            continue;
        memset(at - opening.length, ' ', opening.length);
        char *comma = memchr(at, ',', length);
        if (comma)
            *comma = ':';
        at += length;
        memset(at - 1, ' ', at < end && *at == '.' ? 2 : 1); // a fact ends with a full stop
    }
    return contradicts(opening, reader->role) ? refuse_contrary(reader, opening) : NQ_OK;
}
