#include "routes/grade/totals.h"

#include "notation/reader/captions.h"

// These may count the solutions, but also what a search has tried.
static const keyword vague_plurals[] = {"arrangements", "placements",    "configurations",
                                        "combinations", "possibilities", "answers",
                                        "results",      "boards",        ""};
static const keyword sums[] = {"total", "count", ""};
static const keyword sizes[] = {"queen", "queens", "x", "by", ""};
static const keyword links[] = {"is", "are", ""};
static const keyword denials[] = {"no", "not", "none", "impossible", ""};
static const keyword times[] = {"time", "ms", "s", "sec", "seconds", "milliseconds", ""};
// These leave the meaning of a total as it is.
static const keyword fillers[] = {
    "found",    "number", "no",    "of",    "there",    "are",     "is",     "in",
    "the",      "for",    "to",    "a",     "we",       "has",     "have",   "all",
    "possible", "valid",  "n",     "queen", "queens",   "problem", "puzzle", "board",
    "size",     "solve",  "place", "x",     "solution", "s",       ""};

// What has been read of a clause, which is the text between two commas or brackets.
typedef struct {
    bool has_plural, has_sum, has_unknown;
    bool is_vague;   // what is counted may be steps, as in "count = 894"
    bool is_linked;  // by ":", "=" or "is", so that a number here is what the words name
    bool names_size; // the last word was "n" or "size"
    bool names_time; // the last word was one of `times`
    bool has_number; // the last number may be a total, if a plural follows soon
    uint64_t number;
    unsigned words_after_number;
} clause;

static total_claim claim_of(const clause *read) {
    return (total_claim){read->has_unknown || read->is_vague ? CLAIMS_PERHAPS : CLAIMS_TOTAL,
                         read->number};
}

// Chinese writes "92种" for "92 kinds" and "92个解" for "92 solutions", but "第92种" for the 92nd.
static bool is_chinese_total(span before, span after) {
    const size_t length = strlen("第");
    before = span_trim(before);
    after = span_trim(after);
    return (span_starts_with(after, "种") || span_starts_with(after, "个解")) &&
           (before.length < length || !span_is(span_after(before, before.length - length), "第"));
}

// Takes the next byte that is not a space, or gives 0.
static char next_symbol(span *rest) {
    *rest = span_trim(*rest);
    return (char)(rest->length ? take_byte(rest) : 0);
}

// A word after a number is its unit, unless it names the next number, as in "solutions=4
// nodes=894".
static bool has_unit(span after) {
    after = span_trim(after);
    if (!after.length || !is_wordy(*after.data))
        return after.length && is_one_of(*after.data, "-*:");
    const bool is_size = span_starts_with(after, "queen") || span_starts_with(after, "x");
    next_letters(&after);
    return is_size || !is_one_of(next_symbol(&after), ":=0123456789");
}

// Takes a number off `rest`. It is a total at once in "Total: 92", but not in "Total: 3 ms".
static total_claim take_number(span line, span *rest, clause *read) {
    const span start = *rest;
    take_digits(rest);
    span_to_integer(span_until(start, rest->data), &read->number);
    if (is_chinese_total(span_until(line, start.data), *rest))
        return (total_claim){CLAIMS_TOTAL, read->number};
    // A decimal, a time of day and a number with a separator for thousands are not read.
    bool is_compound = false;
    while (rest->length > 1 && is_one_of(*rest->data, ".,:") && is_digit(rest->data[1])) {
        take_byte(rest);
        take_digits(rest);
        is_compound = true;
    }
    const bool is_size = read->names_size || (start.data > line.data && start.data[-1] == 'x');
    read->has_number = !is_compound && !is_size;
    read->words_after_number = 0;
    const bool is_named =
        read->is_linked && (read->has_plural || (read->has_sum && !read->has_unknown));
    read->is_linked = read->names_size = false;
    return read->has_number && is_named && !has_unit(*rest) ? claim_of(read) : (total_claim){0};
}

// Takes a word off `rest`. It completes a total in "92 valid solutions", but not in "8 queens
// solutions".
static total_claim take_word(span *rest, clause *read, bool *denies) {
    keyword word;
    const span letters = next_letters(rest);
    to_keyword(letters, word);
    span after = *rest;
    const char next = next_symbol(&after);
    // The singular counts in "1 solution" and "solution(s)". The plural may be Spanish or Italian.
    const bool is_one = read->has_number && read->number == 1 && !is_one_of(next, "#:0123456789");
    const bool names_solutions =
        span_is(letters, "solution")
            ? is_one || span_starts_with(*rest, "(s)")
            : span_is(letters, "ways") ||
                  (span_starts_with(letters, "solu") && is_one_of(span_end(letters)[-1], "sSi"));
    const bool is_plural = names_solutions || is_among(word, vague_plurals),
               is_sum = is_among(word, sums);
    if (is_plural || (span_is(letters, "count") && !read->has_plural))
        read->is_vague = !names_solutions;
    // In "Queens: 8 Solutions: 92", the plural belongs to the number after it.
    const bool has_own_number = is_one_of(next, ":=") && is_digit(next_symbol(&after));
    read->has_number &= !is_among(word, sizes) && read->words_after_number++ < 3;
    if (is_plural && read->has_number && !has_own_number)
        return claim_of(read);
    read->has_plural |= is_plural;
    read->has_sum |= is_sum;
    read->has_unknown |= !is_plural && !is_sum && !is_among(word, fillers);
    read->is_linked = is_plural || is_sum || is_among(word, links);
    read->names_time = is_among(word, times);
    read->names_size = span_is(letters, "n") || span_is(letters, "size");
    *denies |= is_among(word, denials) && !span_starts_with(*rest, " of") &&
               !span_starts_with(*rest, ". of");
    return (total_claim){0};
}

// Whether the number just read may be a total in any language. A miscount is seldom off by more
// than a factor of two, whereas the steps of a search are far more than its solutions.
static bool is_near_total(const clause *read, span after, uint32_t n, uint64_t boards) {
    if (!read->has_number || read->names_time || read->number == n || !boards ||
        read->number > 2 * boards || 2 * read->number < boards)
        return false;
    if (!has_unit(after))
        return true;
    keyword unit;
    to_keyword(next_letters(&after), unit);
    return !is_among(unit, times);
}

total_claim find_total(span line, uint32_t n, uint64_t boards) {
    total_claim best = {0};
    clause read = {0};
    bool denies = false;
    for (span rest = line; rest.length && best.kind != CLAIMS_TOTAL;) {
        total_claim found = {0};
        if (is_digit(*rest.data)) {
            found = take_number(line, &rest, &read);
            if (!found.kind && is_near_total(&read, rest, n, boards))
                found = (total_claim){CLAIMS_NEAR, read.number};
        } else if (is_wordy(*rest.data)) {
            found = take_word(&rest, &read, &denies);
        } else if (kind_of(take_byte(&rest)) & (SEPARATORS | BRACKETS)) {
            read = (clause){0};
        } else {
            read.is_linked |= is_one_of(rest.data[-1], ":=");
        }
        best = outranks(found, best, boards) ? found : best;
    }
    const bool is_denial = denies && (memmem(line.data, line.length, "olution", 7) ||
                                      memmem(line.data, line.length, "ossible", 7));
    return best.kind < CLAIMS_NONE && is_denial ? (total_claim){CLAIMS_NONE, 0} : best;
}

total_claim find_total_in_title(span text, uint32_t n) {
    const total_claim nothing = {0};
    span rest = take_until(&text, TOKEN_NEWLINE);
    if (!span_is(next_letters(&rest), "solution"))
        return nothing;
    while (rest.length && !is_digit(*rest.data) && *rest.data != ':')
        take_byte(&rest);
    take_digits(&rest);
    rest = span_trim(rest);
    const bool has_slash = span_starts_with(rest, "/");
    if (!has_slash && !span_starts_with(rest, "of"))
        return nothing;
    const span digits = rest = span_trim(span_after(rest, has_slash ? 1 : 2));
    take_digits(&rest);
    uint64_t total;
    if (!span_to_integer(span_until(digits, rest.data), &total))
        return nothing;
    // More numbers make it a board, as in "Solution 2/4/1/3". In "of 8 queens" it is the size.
    const char next = next_symbol(&rest);
    if (is_digit(next) || (is_one_of(next, "/,;.") && is_digit(next_symbol(&rest))) ||
        (total == n && (is_wordy(next) || next == '-')))
        return nothing;
    return (total_claim){total == n ? CLAIMS_PERHAPS : CLAIMS_TOTAL, total};
}
