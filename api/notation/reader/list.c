// A list gives each row's column: "<2,4,_,3>", "2 4 ..." or "2413".
#include "notation/reader/ambiguity.h"

// Watches for entries that are set apart in equal groups, as in "4,4 5,2".
typedef struct {
    nq_span inner_gap; // the text between the first two entries
    size_t size;       // 0 until some gap differs from that
    bool irregular;
} grouping;

// Watches for a line's number in front of its list, as in "1. 2 4 1 3".
typedef struct {
    nq_span first;
    bool dotted;                    // the first entry ends in a full stop, and the second has none
    unsigned first_gap, other_gaps; // the kinds of token in them
} line_number;

typedef struct {
    size_t entries;
    bool ellipsis;           // the rows after the entries are open
    bool trailing_separator; // which is an open row if one is missing
    grouping groups;
    line_number number;
} list;

static void note_gap(grouping *groups, size_t entries_before, nq_span gap) {
    if (entries_before == 0 || groups->irregular)
        return;
    if (entries_before == 1)
        groups->inner_gap = gap;
    bool inner = span_length(gap) == span_length(groups->inner_gap);
    for (size_t i = 0; inner && i < span_length(gap); i++)
        inner = gap.start[i] == groups->inner_gap.start[i];
    if (!inner && span_has(gap, '\n') && !span_has(gap, '"'))
        groups->irregular = true; // a wrapped line
    else if (groups->size)
        groups->irregular = inner == (entries_before % groups->size == 0);
    else if (!inner)
        groups->size = entries_before;
}

static void note_entry(line_number *number, size_t entries_before, nq_span gap, nq_span word) {
    unsigned kinds = 0;
    for (; gap.start < gap.end; gap.start++)
        kinds |= kind_of(*gap.start);
    if (entries_before == 0) {
        number->first = word;
    } else if (entries_before == 1 && number->first.start) {
        number->first_gap = kinds;
        number->dotted = is_digit(*number->first.start) && number->first.end[-1] == '.' &&
                         !(kinds & SEPARATORS) && !span_has(word, '.');
    } else {
        number->other_gaps |= kinds;
    }
}

static bool remove_ellipsis(nq_span *text) {
    nq_span trimmed = nq_trim(*text, WHITESPACE | SEPARATORS);
    const char *dots = trimmed.end;
    while (dots > trimmed.start && dots[-1] == '.')
        dots--;
    if (trimmed.end - dots < 3)
        return false;
    text->end = dots;
    return true;
}

static bool is_open_row(nq_span word) {
    return (span_length(word) == 1 && is_one_of(*word.start, "_.?")) || nq_is_null(word);
}

static nq_status read_entry(nq_reader *reader, nq_span word, size_t row) {
    uint32_t column;
    if (!parse_number(word, &column))
        return is_open_row(word) ? NQ_OK : nq_refuse_word(reader, word);
    if (column > NQ_MAX_N)
        return nq_refuse(reader,
                         "%s is off the board. Separate the columns with commas, as in "
                         "2,4,1,3: bare digits serve only boards up to 9.",
                         nq_quote(word).text);
    add_square(reader, (uint32_t)row, column);
    return NQ_OK;
}

static nq_status read_entries(nq_reader *reader, nq_span rest, list *found) {
    const char *previous_end = rest.start;
    bool entry_due = true;
    for (nq_token token; !is_abandoned(reader->abandoned) &&
                         (token = next_token(&rest, WHITESPACE)).kind != TOKEN_END;) {
        if (token.kind & SEPARATORS) {
            found->groups.irregular |= entry_due;
            found->entries += entry_due;
            entry_due = true;
        } else if (token.kind == TOKEN_WORD && found->entries < NQ_MAX_N) {
            const nq_span gap = {previous_end, token.text.start};
            note_gap(&found->groups, found->entries, gap);
            note_entry(&found->number, found->entries, gap, token.text);
            previous_end = token.text.end;
            entry_due = false;
            nq_status status = read_entry(reader, token.text, found->entries++);
            if (status != NQ_OK)
                return status;
        } else if (token.kind == TOKEN_WORD) {
            found->entries++;
        } else {
            return nq_refuse_word(reader, token.text);
        }
    }
    found->trailing_separator = entry_due && found->entries;
    return NQ_OK;
}

// Digits can stand for a column each only where no column needs two.
static bool is_bare_digits(const nq_reader *reader, nq_span word) {
    const uint32_t n = reader->result->n;
    const size_t length = span_length(word);
    for (size_t i = 0; i < length; i++)
        if (!is_digit(word.start[i]) && word.start[i] != '_')
            return false;
    bool ten_from_zero = reader->base == 0 || (length == 10 && span_has(word, '0'));
    return length >= 2 && length <= 10 && (n ? n : length) <= (ten_from_zero ? 10U : 9U);
}

static nq_status read_items(nq_reader *reader, list *found) {
    nq_span text = reader->text;
    found->ellipsis = remove_ellipsis(&text);
    nq_span digits = text;
    digits.end = nq_trim(text, WHITESPACE | SEPARATORS).end;
    digits = nq_trim(digits, WHITESPACE);
    // "13,..." starts with thirteen. Only the digits of a whole board may have a separator after
    // them.
    const uint32_t n = reader->result->n;
    const bool whole = !found->ellipsis && (n == 0 || n == span_length(digits));
    const nq_span after = {digits.end, text.end};
    const bool separated =
        found->ellipsis ? span_length(after) > 0 : first_token(after, WHITESPACE).kind != TOKEN_END;
    const bool bare =
        span_length(digits) <= 10 && (whole || !separated) && is_bare_digits(reader, digits);

    // One more for a number that the survey saw joined to the ellipsis.
    size_t numbers = reader->survey.numbers < NQ_MAX_N ? reader->survey.numbers + 1 : NQ_MAX_N;
    nq_status status = nq_reserve_squares(reader, bare ? span_length(digits) : numbers);
    if (status != NQ_OK)
        return status;
    if (!bare)
        return read_entries(reader, text, found);
    for (; digits.start < digits.end; digits.start++, found->entries++)
        if (*digits.start != '_')
            add_square(reader, (uint32_t)found->entries, (uint32_t)(*digits.start - '0'));
    return NQ_OK;
}

static nq_status check_groups(nq_reader *reader, const list *found) {
    const size_t size = found->groups.size;
    if (size < 2 || found->groups.irregular || found->entries % size ||
        reader->survey.numbers < found->entries)
        return NQ_OK;
    if (nq_is_like_full_list(reader) && (size > 2 || reader->role == ROLE_SOLUTION))
        return NQ_OK;
    if (size == 2)
        return nq_refuse(reader, "The numbers come in twos, so they may be squares or one list. "
                                 "Write squares as row:column (4:4,5:2), or use one kind of "
                                 "separator throughout a list.");
    if (reader->result->n == found->entries)
        return NQ_OK;
    return nq_refuse(reader,
                     "The numbers come in groups of %zu, so they may be several boards. "
                     "Give one list with one kind of separator, or squares as row:column.",
                     size);
}

static nq_status check_line_number(nq_reader *reader, const list *found) {
    const line_number *number = &found->number;
    const bool set_apart = number->first_gap & ~number->other_gaps & (SEPARATORS | TOKEN_TAB) &&
                           found->entries > 4 && found->entries != reader->result->n &&
                           !found->ellipsis && !nq_is_like_full_list(reader);
    if (!number->dotted && !set_apart)
        return NQ_OK;
    return nq_refuse(reader,
                     "%s may be the number of the line or the first column. Give the list alone, "
                     "with one kind of separator, as in 2,4,1,3.",
                     nq_quote(number->first).text);
}

// A short solution is a partial board, unless it may be one square or have lost entries.
static bool may_be_short(const nq_reader *reader, const list *found) {
    return reader->role == ROLE_SOLUTION && found->entries != 2 &&
           (reader->survey.wrappers ||
            !(reader->captions.found || reader->survey.punctuation & (TOKEN_NEWLINE | TOKEN_TAB)));
}

static nq_status check_length(nq_reader *reader, const list *found) {
    const uint32_t n = reader->result->n;
    if (found->entries > NQ_MAX_N)
        return nq_refuse(reader,
                         "The list has %zu entries, and the largest board has %u rows. Write "
                         "single squares as row:column.",
                         found->entries, NQ_MAX_N);
    if (n == 0 && found->ellipsis)
        return nq_refuse(reader, "A list that ends in ... does not show the size of the board. "
                                 "Give n, or write _ for each open row.");
    if (n == 0)
        reader->result->n = (uint32_t)found->entries;
    if (n == 0 || found->entries == n || found->entries + found->trailing_separator == n ||
        (found->entries < n && (found->ellipsis || may_be_short(reader, found))))
        return NQ_OK;
    return nq_refuse(reader,
                     "The list has %zu %s, but n is %u. Give a column for every row, with _ "
                     "for an open row or ... for all the rest, or write squares as "
                     "row:column (4:6).",
                     found->entries, found->entries == 1 ? "entry" : "entries", n);
}

static nq_status refuse_column(nq_reader *reader, nq_square entry, bool size_was_given) {
    const uint32_t n = reader->result->n, base = reader->base;
    if (entry.column < base)
        return nq_refuse(reader,
                         "Entry %u is 0, but columns count from 1. Add base=0 if they count "
                         "from 0, or write _ for an open row.",
                         entry.row + 1);
    return nq_refuse(
        reader, "Entry %u is %u, which is off the board: columns run from %u to %u.%s%s",
        entry.row + 1, entry.column, base, n - 1 + base,
        base == 0 && entry.column == n ? " Leave out base=0 if they count from 1." : "",
        size_was_given ? ""
                       : " The size comes from the number of entries: give n for a "
                         "larger board, or write squares as row:column.");
}

static nq_status subtract_base(nq_reader *reader, bool size_was_given) {
    parsed_board *result = reader->result;
    for (size_t i = 0; i < result->count; i++) {
        if (result->squares[i].column - reader->base < result->n)
            continue;
        if (reader->role == ROLE_SOLUTION && result->count == result->n &&
            nq_columns_are_permutation(result, 0))
            return NQ_OK;
        // A 0 explains more than any other fault does.
        for (size_t later = i; later < result->count; later++)
            if (result->squares[later].column < reader->base)
                return refuse_column(reader, result->squares[later], size_was_given);
        return refuse_column(reader, result->squares[i], size_was_given);
    }
    for (size_t i = 0; i < result->count; i++)
        result->squares[i].column -= reader->base;
    return NQ_OK;
}

nq_status nq_read_list(nq_reader *reader) {
    if (reader->role == ROLE_BLOCKED)
        return nq_refuse(reader,
                         "%s names no squares. Write blocked squares as row:column "
                         "(4:4,5:2), in chess notation (b4 d5), or as a grid of . and *.",
                         nq_quote(reader->text).text);
    const bool size_was_given = reader->result->n != 0;
    list found = {0};
    nq_status status = read_items(reader, &found);
    if (status == NQ_OK)
        status = check_line_number(reader, &found);
    if (status == NQ_OK && found.entries != reader->result->n)
        status = nq_check_tabs(reader);
    if (status == NQ_OK && found.entries != reader->result->n)
        status = nq_check_empty_lines(reader);
    if (status == NQ_OK)
        status = check_groups(reader, &found);
    if (status == NQ_OK)
        status = check_length(reader, &found);
    return status == NQ_OK ? subtract_base(reader, size_was_given) : status;
}
