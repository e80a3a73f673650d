#include "notation/reader/ambiguity.h"

#include "notation/reader/cells.h"

// Whether the text has an empty field, an empty group or a line of nothing but spaces.
static bool has_empty_places(const nq_reader *reader) {
    // Between brackets, tabs indent.
    const unsigned spacing = TOKEN_SPACE | (reader->survey.wrappers ? TOKEN_TAB : 0);
    const unsigned delimiters = DELIMITERS | TOKEN_SLASH;
    unsigned previous = TOKEN_NEWLINE;
    const char *previous_end = reader->whole.start;
    nq_span rest = reader->whole;
    while (previous != TOKEN_END && !is_abandoned(reader->abandoned)) {
        const nq_token token = next_token(&rest, spacing);
        if (token.kind & delimiters && (token.kind == previous || previous == TOKEN_OPEN ||
                                        (previous == TOKEN_NEWLINE && token.kind != TOKEN_BAR)))
            return true;
        if (token.kind == TOKEN_CLOSE && previous == TOKEN_OPEN)
            return true;
        if (token.kind & (TOKEN_NEWLINE | TOKEN_END) && previous == TOKEN_NEWLINE &&
            token.text.start - previous_end >= 2 && previous_end[0] == ' ' &&
            previous_end[1] == ' ')
            return true;
        previous = token.kind;
        previous_end = token.text.end;
    }
    return false;
}

nq_status nq_check_full_grid(nq_reader *reader) {
    if (!reader->padded_strings && !has_empty_places(reader))
        return NQ_OK;
    return nq_refuse(reader, "The grid seems to have empty squares or rows that are drawn with "
                             "nothing, so its size is in doubt. Draw every empty square as a dot.");
}

typedef struct {
    size_t words, tabs; // the tabs are those since the last word
    bool leading, doubled, between_words;
} tabbed_line;

static bool has_empty_cell(const nq_survey *survey, tabbed_line line) {
    if (line.between_words)
        return line.leading || line.doubled;
    return line.doubled && !survey->wrappers && (line.words == 0 || survey->words == 1);
}

nq_status nq_check_tabs(nq_reader *reader) {
    if (!(reader->survey.punctuation & TOKEN_TAB))
        return NQ_OK;
    tabbed_line line = {0};
    nq_span rest = reader->text;
    for (unsigned kind = 0; kind != TOKEN_END && !is_abandoned(reader->abandoned);) {
        kind = next_token(&rest, TOKEN_SPACE).kind;
        if (kind == TOKEN_TAB) {
            line.leading |= line.words == 0;
            line.doubled |= ++line.tabs >= 2;
        } else if (kind == TOKEN_WORD) {
            line.between_words |= line.words && line.tabs;
            line.words++;
            line.tabs = 0;
        } else if (has_empty_cell(&reader->survey, line)) {
            return nq_refuse(reader, "A tab with no entry before it may be an empty cell or only "
                                     "spacing. Write _ for an open row, as in 1,_,3,2.");
        } else {
            line = (tabbed_line){0};
        }
    }
    return NQ_OK;
}

nq_status nq_check_empty_lines(nq_reader *reader) {
    if (reader->survey.lines < 2 || reader->survey.wrappers)
        return NQ_OK;
    size_t separators = 0, words = 0;
    nq_span rest = reader->text;
    for (unsigned kind = 0; kind != TOKEN_END && !is_abandoned(reader->abandoned);) {
        kind = next_token(&rest, TOKEN_SPACE).kind;
        separators += (kind & SEPARATORS) != 0;
        words += kind == TOKEN_WORD;
        if (!(kind & (TOKEN_NEWLINE | TOKEN_END)))
            continue;
        if (separators >= 2 && words == 0)
            return nq_refuse(reader,
                             "A line of nothing but separators may be open rows or a spreadsheet's "
                             "empty row. Leave it out, and write _ for an open row.");
        separators = words = 0;
    }
    return NQ_OK;
}

static bool is_rows_of_permutations(const nq_survey *survey) {
    const uint64_t largest = survey->largest;
    return survey->narrowest_row == survey->widest_row &&
           survey->widest_row == largest + survey->has_zero &&
           survey->sum == survey->rows * (largest * (largest + 1) / 2);
}

nq_status nq_explain_failed_grid(nq_reader *reader) {
    const nq_survey *survey = &reader->survey;
    if (survey->largest < 2)
        return NQ_INVALID;
    const nq_span symbols = survey->first_symbols;
    if (symbols.start && (survey->rows == 1 || survey->widest_row == 1) &&
        survey->longest_word <= 10 && 2 * survey->numbers >= survey->words) {
        if (span_length(symbols) < 3 || memcmp(symbols.end - 3, "...", 3) != 0)
            return nq_refuse_word(reader, symbols);
        return nq_refuse(reader, "A list may have ... only at its end. Write _ for each open row "
                                 "(1,5,_,_,4), or squares as row:column (1:1,2:5,8:4).");
    }
    if (survey->numbers < survey->words || survey->rows < 2)
        return NQ_INVALID;
    if (survey->largest > 2 && is_rows_of_permutations(survey))
        return nq_refuse(reader,
                         "The text holds %zu lists of %zu columns, which look like several "
                         "solutions. Give one board at a time, such as [2,4,1,3].",
                         survey->rows, survey->widest_row);
    if (survey->has_zero || survey->widest_row < 2)
        return NQ_INVALID;
    return nq_refuse(reader,
                     "The %zu rows or groups of numbers are not one list, nor pairs, nor a grid. "
                     "Give one board at a time, as a list (2,4,1,3) or as row:column (4:4,5:2).",
                     survey->rows);
}

nq_status nq_refuse_caption(nq_reader *reader, nq_span caption) {
    return nq_refuse(reader,
                     "%s may be a title or part of the board. Give one board, without the words "
                     "around it, and write any squares as row:column (4:4,5:2).",
                     nq_quote(caption).text);
}

// Whether a caption says that the board is other than it was read.
static nq_status check_statements(nq_reader *reader, bool is_whole_board, bool size_was_given) {
    const nq_captions *captions = &reader->captions;
    const bool blocked = reader->role == ROLE_BLOCKED;
    if (!size_was_given && captions->size && captions->size != reader->result->n)
        return nq_refuse(reader,
                         "The title gives another size than the board's %u rows. Give the size in "
                         "the parameter n, or leave out the title.",
                         reader->result->n);
    nq_span contrary = blocked ? captions->of_queens : captions->of_blocked;
    contrary = contrary.start ? contrary : captions->negating;
    if (is_whole_board || !contrary.start)
        return NQ_OK;
    return nq_refuse(reader,
                     "%s suggests that these are not the %s. Give only those here, without the "
                     "words around them.",
                     nq_quote(contrary).text, blocked ? "blocked squares" : "queens");
}

// A damaged first or last line looks like a caption. Dropping one that holds data is safe only
// where the rest is plainly a whole board.
nq_status nq_check_captions(nq_reader *reader, nq_notation_reader used, bool size_was_given) {
    const parsed_board *result = reader->result;
    const nq_survey *survey = &reader->survey;
    const bool bare_lines =
        survey->rows >= 2 && !survey->wrappers && !(survey->punctuation & BRACKETS);
    if (bare_lines && used == nq_read_list && reader->captions.row_heading)
        return nq_refuse(reader,
                         "The heading names the row, but the lines under it are not pairs. Give a "
                         "row and a column on each line, or write squares as row:column.");
    nq_span doubtful = reader->captions.doubtful;
    if (!doubtful.start && bare_lines && used == nq_read_pairs)
        doubtful = reader->captions.numbered;
    const bool drawn = (used == nq_read_grid || used == nq_read_fen) && result->n > 1;
    const bool full = reader->role != ROLE_BLOCKED && result->count == result->n && result->n >= 4;
    if ((drawn || full) && !reader->captions.label)
        doubtful = (nq_span){0};
    // Without n, "row 5 column 5" may make a larger board of one that looks full.
    if (!doubtful.start && !drawn && (!full || (!size_was_given && reader->captions.names_line)))
        doubtful = reader->captions.worded;
    return doubtful.start ? nq_refuse_caption(reader, doubtful)
                          : check_statements(reader, drawn || full, size_was_given);
}
