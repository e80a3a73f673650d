// Trying each notation until one fits would turn a slip in one into a wrong board in another. So
// the text is surveyed first, its shape chooses one notation, and that one reads it or refuses it.
#include "notation/reader/reader.h"

#include "allocate.h"
#include "notation/reader/ambiguity.h"
#include "notation/reader/caption_words.h"
#include "notation/reader/normalize.h"
#include "notation/reader/quoted_blanks.h"

static nq_status read_nothing(nq_reader *reader) {
    if (reader->captions.found && !reader->survey.wrappers)
        return nq_refuse(reader,
                         "The text has a title but no board. Write a board as <2,4,1,3>, or "
                         "squares as row:column (4:4,5:2).");
    if (reader->result->n == 0)
        return nq_refuse(reader, "The board is empty, so it does not show its size. Give n, or a "
                                 "board such as <2,4,1,3>.");
    return NQ_OK;
}

static nq_status refuse_two_by_two(nq_reader *reader) {
    return nq_refuse(reader, "Two rows of two numbers may be two squares or a 2 by 2 grid. Write "
                             "squares as row:column (1:1,2:2), or draw the grid with Q and a dot.");
}

static nq_status refuse_two_a_line(nq_reader *reader) {
    return nq_refuse(reader, "Two numbers a line may be squares or one list. Write squares as "
                             "row:column (4:4,5:2), or the list on one line.");
}

static bool starts_with_square(const nq_reader *reader) {
    nq_span rest = reader->text;
    nq_span first = next_token(&rest, PUNCTUATION).text;
    uint32_t file, rank, number;
    if (nq_parse_algebraic(first, &file, &rank))
        return true;
    // A colon may also follow a grid's rank label.
    return next_token(&rest, TOKEN_SPACE).kind == TOKEN_COLON &&
           (reader->survey.rows == 1 || parse_number(next_token(&rest, TOKEN_SPACE).text, &number));
}

static nq_notation_reader choose_for_two_by_two(const nq_reader *reader) {
    nq_span rest = reader->text;
    uint32_t cells[4];
    for (size_t i = 0; i < 4; i++)
        parse_number(next_token(&rest, PUNCTUATION).text, &cells[i]);
    const nq_survey *survey = &reader->survey;
    bool may_be_grid =
        survey->largest <= 1 || (cells[0] <= 1 && cells[2] <= 1 && (cells[1] | cells[3]) == 2);
    bool may_be_pairs =
        reader->base ? !survey->has_zero : reader->result->n == 0 || survey->largest <= 1;
    return !may_be_grid ? nq_read_pairs : may_be_pairs ? refuse_two_by_two : nq_read_grid;
}

static nq_notation_reader choose_for_rows_of_two(const nq_reader *reader) {
    const uint32_t n = reader->result->n;
    if (reader->survey.rows == 2 && (n == 0 || n == 2) && reader->role != ROLE_BLOCKED) {
        nq_notation_reader chosen = choose_for_two_by_two(reader);
        if (chosen != nq_read_pairs)
            return chosen;
    }
    bool may_be_list = !(reader->survey.punctuation & BRACKETS) && reader->role != ROLE_BLOCKED;
    if (may_be_list && reader->survey.wrappers)
        return nq_read_list;
    return may_be_list && nq_is_like_full_list(reader) ? refuse_two_a_line : nq_read_pairs;
}

// Several rows of several words, with no symbol to show that they are a grid.
static nq_notation_reader choose_for_table(const nq_reader *reader) {
    const nq_survey *survey = &reader->survey;
    const bool regular = survey->narrowest_row == survey->widest_row;
    const bool may_be_two_by_two = survey->rows == 2 && reader->result->n <= 2;
    if (regular && survey->widest_row == 2 &&
        (survey->numbers == survey->words || !may_be_two_by_two))
        return choose_for_rows_of_two(reader);
    if (survey->punctuation & (BRACKETS | TOKEN_SLASH | TOKEN_BAR))
        return nq_read_grid;
    if (nq_is_like_full_list(reader) ||
        (survey->wrappers && survey->punctuation & TOKEN_COMMA && !survey->semicolons))
        return nq_read_list;
    const bool square =
        regular && survey->widest_row == survey->rows && survey->largest <= survey->rows;
    const bool wrapped_list = survey->wrappers || survey->words == reader->result->n;
    return wrapped_list && !square ? nq_read_list : nq_read_grid;
}

// "0100 0001 1000 0010" has as many digits in each word as it has words. So has [[10,11]].
static bool is_rows_of_digits(const nq_reader *reader) {
    const nq_survey *survey = &reader->survey;
    const size_t size = survey->words;
    const bool may_be_pairs =
        survey->wrappers >= 2 || (survey->punctuation & BRACKETS && survey->widest_row > 1);
    return size >= 2 && survey->numbers == size && survey->shortest_word == size &&
           survey->longest_word == size && (reader->result->n == 0 || reader->result->n == size) &&
           !may_be_pairs && !span_has(reader->text, '.');
}

// "[0 1 0; 0 0 1; 1 0 0]"
static bool is_matrix_on_one_line(const nq_survey *survey) {
    const size_t size = survey->semicolons + 1;
    return size >= 3 && survey->words == size * size && survey->largest <= size;
}

// A spreadsheet's grid of numbers, whose empty squares are empty cells.
static bool is_sparse_table(const nq_survey *survey) {
    const size_t size = survey->lines;
    return size >= 3 && survey->delimiters == size * (size - 1) && !survey->wrappers &&
           !(survey->punctuation & BRACKETS) && survey->numbers == survey->words &&
           (survey->widest_row == 1 || (survey->largest == 1 && !survey->has_zero));
}

// One row, which is a list unless its brackets or its role say otherwise.
static nq_notation_reader choose_for_one_row(const nq_reader *reader) {
    const nq_survey *survey = &reader->survey;
    const bool blocked = reader->role == ROLE_BLOCKED, nested = survey->wrappers >= 2;
    if (survey->words == 1 && survey->longest_word == 1 &&
        (nested || (blocked && !survey->numbers)))
        return nq_read_grid;
    const bool headed = reader->captions.row_heading && !reader->captions.label;
    if (survey->words == 2 && (nested || headed || (blocked && survey->wrapper == '(')))
        return nq_read_pairs;
    return nq_read_list;
}

static nq_notation_reader choose_notation(const nq_reader *reader) {
    const nq_survey *survey = &reader->survey;
    if (survey->words == 0 && !(survey->punctuation & SEPARATORS))
        return read_nothing;
    if (survey->punctuation & TOKEN_SLASH && nq_is_fen(reader))
        return nq_read_fen;
    if (starts_with_square(reader))
        return nq_read_squares;
    if (survey->first_symbols.start || is_sparse_table(survey) || is_rows_of_digits(reader) ||
        is_matrix_on_one_line(survey))
        return nq_read_grid;
    if (survey->rows < 2 || (survey->words == 2 && survey->wrappers >= 2))
        return choose_for_one_row(reader);
    if (survey->widest_row >= 2)
        return choose_for_table(reader);
    return survey->punctuation & (BRACKETS | TOKEN_SLASH) ? nq_read_grid : nq_read_list;
}

// Takes the value out of "{'solution': [2,4,1,3]}", and refuses any other record.
static nq_status open_record(nq_reader *reader) {
    static const char *const queens[] = {"solution", "queens", "board", "columns", NULL};
    static const char *const blocked[] = {"blocked", NULL};
    const nq_span text = nq_trim(reader->text, WHITESPACE | SEPARATORS);
    nq_span rest = text;
    const nq_span key = next_token(&rest, WHITESPACE | TOKEN_OPEN).text;
    if (!span_has((nq_span){text.start, key.start}, '{') || !span_length(key) ||
        !is_letter(*key.start) || next_token(&rest, WHITESPACE).kind != TOKEN_COLON)
        return NQ_OK;
    const bool alone = *text.start == '{' && text.end[-1] == '}' && !span_has(rest, ':');
    if (!alone || !nq_is_among(key, reader->role == ROLE_BLOCKED ? blocked : queens))
        return nq_refuse(reader,
                         "The text is a record with named fields, such as %s. Give the board "
                         "alone, as in [2,4,1,3] or [[4,4],[5,2]].",
                         nq_quote(key).text);
    reader->text = (nq_span){rest.start, text.end - 1};
    return NQ_OK;
}

// Leaves the board alone in the reader's text, and surveys it. `*copy` is for nq_free.
static nq_status prepare_text(nq_reader *reader, char **copy) {
    nq_status status = nq_make_plain(&reader->text, reader->budget, reader->abandoned, copy);
    if (status == NQ_OK)
        status = nq_check_stretches(reader);
    if (status == NQ_OK && !is_abandoned(reader->abandoned))
        status = nq_draw_quoted_blanks(reader, copy);
    if (status != NQ_OK || is_abandoned(reader->abandoned))
        return status == NQ_OK ? NQ_INVALID : status;
    reader->whole = reader->text;
    status = open_record(reader);
    if (status != NQ_OK)
        return status;
    reader->captions = nq_remove_captions(&reader->text, reader->abandoned);
    return is_abandoned(reader->abandoned) ? NQ_INVALID : nq_take_survey(reader);
}

static nq_status read_text(nq_reader *reader, char **copy) {
    const bool size_was_given = reader->result->n != 0;
    nq_status status = prepare_text(reader, copy);
    if (status != NQ_OK)
        return status;
    nq_notation_reader chosen = choose_notation(reader);
    status = chosen(reader);
    // Of "Row 1: 2" above "Row 2: 4", only a 4 is left, and its faults would explain nothing.
    if (status == NQ_INVALID && reader->captions.label && reader->captions.names_line)
        return nq_refuse_caption(reader, reader->captions.worded);
    return status == NQ_OK ? nq_check_captions(reader, chosen, size_was_given) : status;
}

nq_status read_board(const char *text, size_t length, const reader_options *options,
                     parsed_board *reading) {
    static const atomic_bool never = false;
    *reading = (parsed_board){.n = options->n};
    text = length ? text : "";
    nq_reader reader = {.role = options->role,
                        .base = options->base,
                        .budget = options->budget,
                        .abandoned = options->abandoned ? options->abandoned : &never,
                        .text = {text, text + length},
                        .result = reading};
    if (options->base > 1 || options->n > NQ_MAX_N ||
        (options->n == 0 && options->role != ROLE_SOLUTION))
        return nq_refuse(&reader, "Give n from 1 to %u, and a base of 0 or 1.", NQ_MAX_N);

    char *copy;
    nq_status status = read_text(&reader, &copy);
    nq_free(copy);
    if (is_abandoned(reader.abandoned))
        status = nq_refuse(&reader, "The board was not read, because the request has ended.");
    if (status != NQ_INVALID)
        reading->error[0] = '\0';
    if (status != NQ_OK) {
        nq_free(reading->squares);
        reading->squares = NULL;
        reading->count = 0;
    }
    return status;
}
