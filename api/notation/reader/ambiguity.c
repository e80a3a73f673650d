#include "notation/reader/ambiguity.h"

#include "notation/reader/cells.h"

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

typedef struct {
    size_t words, tabs; // the tabs are those since the last word
    bool leading, doubled, between_words;
} tabbed_line;

static bool has_empty_cell(const text_stats *stats, tabbed_line line) {
    if (line.between_words)
        return line.leading || line.doubled;
    return line.doubled && !stats->wrappers && (line.words == 0 || stats->words == 1);
}

nq_status check_tabs(board_reader *reader) {
    if (!(reader->stats.punctuation & TOKEN_TAB))
        return NQ_OK;
    tabbed_line line = {0};
    span rest = reader->text;
    for (unsigned kind = 0; kind != TOKEN_END && !is_abandoned(reader->abandoned);) {
        kind = next_token(&rest, TOKEN_SPACE).kind;
        if (kind == TOKEN_TAB) {
            line.leading |= line.words == 0;
            line.doubled |= ++line.tabs >= 2;
        } else if (kind == TOKEN_WORD) {
            line.between_words |= line.words && line.tabs;
            line.words++;
            line.tabs = 0;
        } else if (has_empty_cell(&reader->stats, line)) {
            return refuse_text(reader, "A tab with no entry before it may be an empty cell or only "
                                       "spacing. Write _ for an open row, as in 1,_,3,2.");
        } else {
            line = (tabbed_line){0};
        }
    }
    return NQ_OK;
}

nq_status check_empty_lines(board_reader *reader) {
    if (reader->stats.lines < 2 || reader->stats.wrappers)
        return NQ_OK;
    size_t separators = 0, words = 0;
    span rest = reader->text;
    for (unsigned kind = 0; kind != TOKEN_END && !is_abandoned(reader->abandoned);) {
        kind = next_token(&rest, TOKEN_SPACE).kind;
        separators += (kind & SEPARATORS) != 0;
        words += kind == TOKEN_WORD;
        if (!(kind & (TOKEN_NEWLINE | TOKEN_END)))
            continue;
        if (separators >= 2 && words == 0)
            return refuse_text(
                reader, "A line of nothing but separators may be open rows or a spreadsheet's "
                        "empty row. Leave it out, and write _ for an open row.");
        separators = words = 0;
    }
    return NQ_OK;
}

static bool is_rows_of_permutations(const text_stats *stats) {
    const uint64_t largest = stats->largest;
    return stats->narrowest_row == stats->widest_row &&
           stats->widest_row == largest + stats->has_zero &&
           stats->sum == stats->rows * (largest * (largest + 1) / 2);
}

nq_status explain_failed_grid(board_reader *reader) {
    const text_stats *stats = &reader->stats;
    if (stats->largest < 2)
        return NQ_INVALID;
    const span symbols = stats->first_symbols;
    if (symbols.data && (stats->rows == 1 || stats->widest_row == 1) && stats->longest_word <= 10 &&
        2 * stats->numbers >= stats->words) {
        if (symbols.length < 3 || memcmp(span_end(symbols) - 3, "...", 3) != 0)
            return refuse_word(reader, symbols);
        return refuse_text(reader, "A list may have ... only at its end. Write _ for each open row "
                                   "(1,5,_,_,4), or squares as row:column (1:1,2:5,8:4).");
    }
    if (stats->numbers < stats->words || stats->rows < 2)
        return NQ_INVALID;
    if (stats->largest > 2 && is_rows_of_permutations(stats))
        return refuse_text(reader,
                           "The text holds %zu lists of %zu columns, which look like several "
                           "solutions. Give one board at a time, such as [2,4,1,3].",
                           stats->rows, stats->widest_row);
    if (stats->has_zero || stats->widest_row < 2)
        return NQ_INVALID;
    return refuse_text(reader,
                       "The %zu rows or groups of numbers are not one list, nor pairs, nor a grid. "
                       "Give one board at a time, as a list (2,4,1,3) or as row:column (4:4,5:2).",
                       stats->rows);
}

nq_status refuse_caption(board_reader *reader, span caption) {
    return refuse_text(reader,
                       "%s may be a title or part of the board. Give one board, without the words "
                       "around it, and write any squares as row:column (4:4,5:2).",
                       excerpt(caption).text);
}

// Whether a caption says that the board is other than it was read.
static nq_status check_statements(board_reader *reader, bool is_whole_board, bool size_was_given) {
    const caption_facts *captions = &reader->captions;
    const bool blocked = reader->role == ROLE_BLOCKED;
    if (!size_was_given && captions->size && captions->size != reader->result->n)
        return refuse_text(
            reader,
            "The title gives another size than the board's %u rows. Give the size in "
            "the parameter n, or leave out the title.",
            reader->result->n);
    span contrary = blocked ? captions->of_queens : captions->of_blocked;
    contrary = contrary.data ? contrary : captions->negating;
    if (is_whole_board || !contrary.data)
        return NQ_OK;
    return refuse_text(reader,
                       "%s suggests that these are not the %s. Give only those here, without the "
                       "words around them.",
                       excerpt(contrary).text, blocked ? "blocked squares" : "queens");
}

// A damaged first or last line looks like a caption. Dropping one that holds data is safe only
// where the rest is plainly a whole board.
nq_status check_captions(board_reader *reader, notation_parser used, bool size_was_given) {
    const parsed_board *result = reader->result;
    const text_stats *stats = &reader->stats;
    const bool bare_lines =
        stats->rows >= 2 && !stats->wrappers && !(stats->punctuation & BRACKETS);
    if (bare_lines && used == parse_list && reader->captions.row_heading)
        return refuse_text(
            reader, "The heading names the row, but the lines under it are not pairs. Give a "
                    "row and a column on each line, or write squares as row:column.");
    span with_data = reader->captions.with_data;
    if (!with_data.data && bare_lines && used == parse_pairs)
        with_data = reader->captions.numbered;
    const bool drawn = (used == parse_grid || used == parse_fen) && result->n > 1;
    const bool full = reader->role != ROLE_BLOCKED && result->count == result->n && result->n >= 4;
    if ((drawn || full) && !reader->captions.label)
        with_data = (span){0};
    // Without n, "row 5 column 5" may make a larger board of one that looks full.
    if (!with_data.data && !drawn && (!full || (!size_was_given && reader->captions.names_line)))
        with_data = reader->captions.worded;
    return with_data.data ? refuse_caption(reader, with_data)
                          : check_statements(reader, drawn || full, size_was_given);
}
