#include "notation/reader/cells.h"
#include "notation/reader/state.h"

enum { DEEPEST = 4 };

typedef struct {
    unsigned around_all; // brackets that are open from the first word to the last
    unsigned deepest;
} nesting;

// Any stretch that is too long covers one of a few evenly spaced bytes, so only those are tried.
nq_status nq_check_stretches(nq_reader *reader) {
    const char *text = reader->text.start;
    const size_t length = span_length(reader->text);
    for (size_t probe = LONGEST_STRETCH; probe < length && !is_abandoned(reader->abandoned);
         probe += LONGEST_STRETCH) {
        const bool in_word = kind_of(text[probe]) == TOKEN_WORD;
        size_t start = probe, end = probe;
        while (end - start <= LONGEST_STRETCH && start &&
               (kind_of(text[start - 1]) == TOKEN_WORD) == in_word)
            start--;
        while (end - start <= LONGEST_STRETCH && end < length &&
               (kind_of(text[end]) == TOKEN_WORD) == in_word)
            end++;
        if (end - start > LONGEST_STRETCH)
            return nq_refuse(reader,
                             "The text runs on for more than %d MiB without %s. Write squares as "
                             "row:column (4:4,5:2).",
                             LONGEST_STRETCH >> 20, in_word ? "a separator" : "an entry");
    }
    return NQ_OK;
}

static char closer_of(char opener) {
    return (char)(opener == '(' ? ')' : opener + 2);
}

static nq_status refuse_nesting(nq_reader *reader) {
    return nq_refuse(reader, "The brackets are nested too deeply for one board. Give one board at "
                             "a time, such as [2,4,1,3] or [[1,2],[2,4]].");
}

static nq_status check_brackets(nq_reader *reader, nesting *found) {
    const nq_span text = reader->text;
    const char *first_word = first_token(text, WHITESPACE | TOKEN_OPEN).text.start;
    const char *last_word = nq_trim(text, WHITESPACE | SEPARATORS | TOKEN_CLOSE).end;
    const char *openers[DEEPEST];
    unsigned depth = 0;
    *found = (nesting){0};
    for (const char *at = text.start; at < text.end && !is_abandoned(reader->abandoned); at++) {
        if (!(kind_of(*at) & BRACKETS))
            continue;
        if (kind_of(*at) == TOKEN_OPEN) {
            if (depth == DEEPEST)
                return refuse_nesting(reader);
            openers[depth++] = at;
        } else if (depth == 0 || *at != closer_of(*openers[--depth])) {
            return nq_refuse(reader,
                             "The bracket %c closes none of its kind. Pair the brackets, "
                             "as in [2,4,1,3].",
                             *at);
        }
        if (at < first_word || (at < last_word && depth < found->around_all))
            found->around_all = depth;
        if (depth > found->deepest)
            found->deepest = depth;
    }
    if (depth)
        return nq_refuse(reader,
                         "The bracket %c is never closed, so the text may be cut short. "
                         "Pair the brackets, as in [2,4,1,3].",
                         *openers[depth - 1]);
    return NQ_OK;
}

static nq_status remove_wrappers(nq_reader *reader) {
    nq_span *text = &reader->text;
    if (span_length(*text) >= 2 && text->end[-1] == '.' && kind_of(text->end[-2]) == TOKEN_CLOSE)
        text->end--; // the end of a sentence
    nesting found;
    nq_status status = check_brackets(reader, &found);
    if (status != NQ_OK || is_abandoned(reader->abandoned))
        return NQ_INVALID;
    if (found.deepest > found.around_all + 1)
        return refuse_nesting(reader);
    reader->survey.wrappers = found.around_all;
    for (unsigned i = 0; i < found.around_all; i++) {
        reader->survey.wrapper = *next_token(text, WHITESPACE).text.start;
        do
            text->end--;
        while (kind_of(*text->end) != TOKEN_CLOSE);
    }
    return NQ_OK;
}

static bool is_symbols(nq_span word, bool is_last) {
    size_t dots = 0, blanks = 0;
    for (const char *at = word.start; at < word.end; at++) {
        if (is_piece(*at))
            return true;
        dots += *at == '.';
        blanks += *at == '.' || *at == '_' || *at == '-';
    }
    // The last word of a list may end in an ellipsis.
    return !is_last && (dots >= 2 || (blanks >= 2 && blanks == span_length(word)));
}

static void count_word(nq_survey *survey, nq_span word, nq_span rest) {
    const size_t length = span_length(word);
    survey->words++;
    if (length < survey->shortest_word)
        survey->shortest_word = length;
    if (length > survey->longest_word)
        survey->longest_word = length;
    uint32_t number;
    if (parse_number(word, &number)) {
        survey->numbers++;
        survey->sum += number;
        survey->has_zero |= number == 0;
        if (number > survey->largest)
            survey->largest = number;
    } else if (!survey->first_symbols.start &&
               is_symbols(word, first_token(rest, PUNCTUATION).kind == TOKEN_END)) {
        survey->first_symbols = word;
    }
}

static void count_row(nq_survey *survey, size_t width) {
    survey->rows++;
    if (width < survey->narrowest_row)
        survey->narrowest_row = width;
    if (width > survey->widest_row)
        survey->widest_row = width;
}

static bool has_groups(nq_span text) {
    return span_has(text, '[') || span_has(text, '(') || span_has(text, '<') || span_has(text, '{');
}

nq_status nq_take_survey(nq_reader *reader) {
    reader->survey = (nq_survey){.shortest_word = SIZE_MAX, .narrowest_row = SIZE_MAX};
    nq_status status = remove_wrappers(reader);
    if (status != NQ_OK)
        return status;

    nq_survey survey = reader->survey;
    nq_span rest = reader->text;
    const unsigned row_ends = has_groups(rest) ? BRACKETS : TOKEN_NEWLINE | TOKEN_SLASH;
    size_t words_before_row = 0;
    bool in_line = false;
    for (nq_token token = {0}; token.kind != TOKEN_END;) {
        if (is_abandoned(reader->abandoned))
            return NQ_INVALID;
        token = next_token(&rest, 0);
        if (token.kind != TOKEN_SPACE) {
            const bool ends_line = token.kind & (TOKEN_NEWLINE | TOKEN_END);
            survey.lines += in_line && ends_line;
            in_line = !ends_line;
        }
        survey.delimiters += (token.kind & DELIMITERS) != 0;
        survey.punctuation |= token.kind;
        survey.semicolons += token.kind == TOKEN_SEMICOLON;
        if (token.kind == TOKEN_WORD) {
            count_word(&survey, token.text, rest);
        } else if (token.kind & (row_ends | TOKEN_END) && survey.words > words_before_row) {
            count_row(&survey, survey.words - words_before_row);
            words_before_row = survey.words;
        }
    }
    reader->survey = survey;
    return NQ_OK;
}

bool nq_is_like_full_list(const nq_reader *reader) {
    const nq_survey *survey = &reader->survey;
    const uint64_t largest = survey->largest;
    return survey->numbers == survey->words && survey->words == largest + survey->has_zero &&
           survey->sum == largest * (largest + 1) / 2 &&
           (reader->result->n == 0 || reader->result->n == survey->words);
}
