#include "notation/reader/state.h"

// Whether the text has an empty field, an empty group or a line of nothing but spaces.
static bool has_empty_places(const board_reader *reader) {
    // Between brackets, tabs indent.
    const unsigned spacing = TOKEN_SPACE | (reader->stats.wrappers ? TOKEN_TAB : 0);
    const unsigned delimiters = DELIMITERS | TOKEN_SLASH;
    unsigned previous = TOKEN_NEWLINE;
    const char *previous_end = reader->whole.data;
    span rest = reader->whole;
    while (previous != TOKEN_END && !is_abandoned(reader->abandoned)) {
        const text_token token = next_token(&rest, spacing);
        if (token.kind & delimiters && (token.kind == previous || previous == TOKEN_OPEN ||
                                        (previous == TOKEN_NEWLINE && token.kind != TOKEN_BAR)))
            return true;
        if (token.kind == TOKEN_CLOSE && previous == TOKEN_OPEN)
            return true;
        if (token.kind & (TOKEN_NEWLINE | TOKEN_END) && previous == TOKEN_NEWLINE &&
            token.text.data - previous_end >= 2 && previous_end[0] == ' ' && previous_end[1] == ' ')
            return true;
        previous = token.kind;
        previous_end = span_end(token.text);
    }
    return false;
}

nq_status check_full_grid(board_reader *reader) {
    if (!reader->padded_strings && !has_empty_places(reader))
        return NQ_OK;
    return refuse_text(reader,
                       "The grid seems to have empty squares or rows that are drawn with "
                       "nothing, so its size is in doubt. Draw every empty square as a dot.");
}

nq_status check_empty_cells(board_reader *reader) {
    const text_stats *stats = &reader->stats;
    for (span rest = reader->text; rest.length && !is_abandoned(reader->abandoned);) {
        const span line = trim_tokens(take_until(&rest, TOKEN_NEWLINE), TOKEN_SPACE);
        const span entries = trim_tokens(line, WHITESPACE | SEPARATORS);
        const bool tabbed = span_has(entries, '\t') && !(stats->punctuation & TOKEN_COMMA);
        const bool alone = stats->words == 1 && !stats->wrappers;
        if ((tabbed && *line.data == '\t') ||
            ((tabbed || alone) && memmem(line.data, line.length, "\t\t", 2)) ||
            (!entries.length && line.length >= 2 && stats->lines >= 2 && !stats->wrappers))
            return refuse_text(reader, "A tab with no entry before it, or a line of nothing but "
                                       "separators, may be an empty cell or only spacing. Write _ "
                                       "for an open row, as in 1,_,3,2.");
    }
    return NQ_OK;
}

// The "5" above "0 2 4 1 3" and the "1" of "1. 2 4 1 3" are refused as columns, so that the text is
// read again without them.
nq_status check_first_column(board_reader *reader) {
    parsed_board *list = reader->result;
    const span number = leading_number(reader->text);
    const bool own_line = number.length && number.length < reader->text.length &&
                          kind_of(*span_end(number)) == TOKEN_NEWLINE;
    if (list->notation == NOTATION_DIGITS || !(own_line || (number.length && list->count > 4)))
        return NQ_OK;
    const size_t widest = reader->stats.widest_row;
    const bool counts_rest = list->squares[0].column + list->base + 1 == list->count;
    const bool is_permutation = list->count == list->n && columns_are_permutation(list);
    const bool doubtful = own_line ? widest > 1 && (widest == 2 || counts_rest || !is_permutation)
                                   : !reader->given_n && list->count == list->n && !is_permutation;
    if ((reader->stats.wrappers || !doubtful) && !span_has(first_token(number, 0).text, '.'))
        return NQ_OK;
    return refuse_text(reader,
                       "'%s' may be a count, the number of the line, or the first column. Give "
                       "the list alone, with one kind of separator, as in 2,4,1,3.",
                       quote(span_trim(number)).text);
}

// Whether the numbers that were taken off are the board's size or number of squares, on a line
// above it, and a closing 0.
static bool are_counts(const board_reader *reader) {
    span before = reader->captions.number_before, after = reader->captions.number_after;
    const uint32_t count = take_digits(&before);
    return count && !span_trim(before).length && kind_of(*span_end(before)) == TOKEN_NEWLINE &&
           take_digits(&after) == 0 &&
           (count == reader->result->count || count == reader->result->n);
}

// A number with n digits may be a board, or a row of one.
static bool is_short(span number, uint32_t n) {
    return !number.length || first_token(number, PUNCTUATION).text.length < n;
}

// A damaged first or last line looks like a caption. Dropping one that holds data is safe only
// where the rest is plainly a whole board: drawn, or with a queen for each row.
static span doubtful_caption(const board_reader *reader, bool drawn, bool full, bool bare_lines) {
    parsed_board *result = reader->result;
    const caption_facts *captions = &reader->captions;
    if (captions->with_data.data && (!(drawn || full) || captions->label))
        return captions->with_data;
    if (captions->numbered.data && !full && bare_lines && result->notation == NOTATION_PAIRS)
        return captions->numbered;
    // Without n, "row 5 column 5" may make a larger board of one that looks full.
    if (captions->worded.data && !drawn && (!full || (!reader->given_n && captions->names_line)))
        return captions->worded;
    if (captions->empty_cells && !full && result->notation == NOTATION_LIST)
        return reader->whole;
    const span before = captions->number_before, after = captions->number_after;
    if (!(before.length || after.length) || are_counts(reader) ||
        (is_short(before, result->n) && is_short(after, result->n) &&
         (drawn || (full && columns_are_permutation(result)))))
        return (span){0};
    return before.length ? before : after;
}

nq_status check_captions(board_reader *reader) {
    const parsed_board *result = reader->result;
    const text_stats *stats = &reader->stats;
    const caption_facts *captions = &reader->captions;
    const input_notation notation = result->notation;
    const bool bare_lines =
        stats->rows >= 2 && !stats->wrappers && !(stats->punctuation & BRACKETS);
    if (captions->row_heading && bare_lines && notation == NOTATION_LIST)
        return refuse_text(
            reader, "The heading names the row, but the lines under it are not pairs. Give a "
                    "row and a column on each line, or write squares as row:column.");
    if (captions->columns_first && (notation == NOTATION_SQUARES || notation == NOTATION_PAIRS))
        return refuse_text(reader,
                           "The heading puts the column first, but a pair is read as row, "
                           "then column. Swap them, and write squares as row:column (4:4,5:2).");
    const bool drawn = (notation == NOTATION_GRID || notation == NOTATION_FEN) && result->n > 1;
    const bool full = reader->role != ROLE_BLOCKED && result->count == result->n && result->n >= 4;
    const span doubt = doubtful_caption(reader, drawn, full, bare_lines);
    if (doubt.data)
        return refuse_caption(reader, doubt);
    if (!reader->given_n && captions->size && captions->size != result->n)
        return refuse_text(reader,
                           "The title gives another size than the board's %u rows. Give the size "
                           "in the parameter n, or leave out the title.",
                           result->n);
    return drawn || full || !captions->contrary.data ? NQ_OK
                                                     : refuse_contrary(reader, captions->contrary);
}
