// Trying each notation until one fits would turn a slip in one into a wrong board in another. So
// the text is measured first, its shape chooses one notation, and that one reads it or refuses it.
#include "notation/reader/reader.h"

#include "allocate.h"
#include "notation/reader/ambiguity.h"
#include "notation/reader/caption_words.h"
#include "notation/reader/normalize.h"
#include "notation/reader/quoted_blanks.h"

static nq_status parse_empty_text(board_reader *reader) {
    if (reader->captions.found && !reader->stats.wrappers)
        return refuse_text(reader,
                           "The text has a title but no board. Write a board as <2,4,1,3>, or "
                           "squares as row:column (4:4,5:2).");
    if (reader->result->n == 0)
        return refuse_text(reader, "The board is empty, so it does not show its size. Give n, or a "
                                   "board such as <2,4,1,3>.");
    return NQ_OK;
}

static nq_status refuse_two_by_two(board_reader *reader) {
    return refuse_text(reader,
                       "Two rows of two numbers may be two squares or a 2 by 2 grid. Write "
                       "squares as row:column (1:1,2:2), or draw the grid with Q and a dot.");
}

static nq_status refuse_two_a_line(board_reader *reader) {
    return refuse_text(reader, "Two numbers a line may be squares or one list. Write squares as "
                               "row:column (4:4,5:2), or the list on one line.");
}

static bool starts_with_square(const board_reader *reader) {
    span rest = reader->text;
    span first = next_token(&rest, PUNCTUATION).text;
    uint32_t file, rank, number;
    if (parse_algebraic(first, &file, &rank))
        return true;
    // A colon may also follow a grid's rank label.
    return next_token(&rest, TOKEN_SPACE).kind == TOKEN_COLON &&
           (reader->stats.rows == 1 || parse_number(next_token(&rest, TOKEN_SPACE).text, &number));
}

static notation_parser choose_for_two_by_two(const board_reader *reader) {
    span rest = reader->text;
    uint32_t cells[4];
    for (size_t i = 0; i < 4; i++)
        parse_number(next_token(&rest, PUNCTUATION).text, &cells[i]);
    const text_stats *stats = &reader->stats;
    bool may_be_grid =
        stats->largest <= 1 || (cells[0] <= 1 && cells[2] <= 1 && (cells[1] | cells[3]) == 2);
    bool may_be_pairs =
        reader->base ? !stats->has_zero : reader->result->n == 0 || stats->largest <= 1;
    return !may_be_grid ? parse_pairs : may_be_pairs ? refuse_two_by_two : parse_grid;
}

static notation_parser choose_for_rows_of_two(const board_reader *reader) {
    const uint32_t n = reader->result->n;
    if (reader->stats.rows == 2 && (n == 0 || n == 2) && reader->role != ROLE_BLOCKED) {
        notation_parser chosen = choose_for_two_by_two(reader);
        if (chosen != parse_pairs)
            return chosen;
    }
    bool may_be_list = !(reader->stats.punctuation & BRACKETS) && reader->role != ROLE_BLOCKED;
    if (may_be_list && reader->stats.wrappers)
        return parse_list;
    return may_be_list && is_like_full_list(reader) ? refuse_two_a_line : parse_pairs;
}

// Several rows of several words, with no symbol to show that they are a grid.
static notation_parser choose_for_table(const board_reader *reader) {
    const text_stats *stats = &reader->stats;
    const bool regular = stats->narrowest_row == stats->widest_row;
    const bool may_be_two_by_two = stats->rows == 2 && reader->result->n <= 2;
    if (regular && stats->widest_row == 2 && (stats->numbers == stats->words || !may_be_two_by_two))
        return choose_for_rows_of_two(reader);
    if (stats->punctuation & (BRACKETS | TOKEN_SLASH | TOKEN_BAR))
        return parse_grid;
    if (is_like_full_list(reader) ||
        (stats->wrappers && stats->punctuation & TOKEN_COMMA && !stats->semicolons))
        return parse_list;
    const bool square =
        regular && stats->widest_row == stats->rows && stats->largest <= stats->rows;
    const bool wrapped_list = stats->wrappers || stats->words == reader->result->n;
    return wrapped_list && !square ? parse_list : parse_grid;
}

// "0100 0001 1000 0010" has as many digits in each word as it has words. So has [[10,11]].
static bool is_rows_of_digits(const board_reader *reader) {
    const text_stats *stats = &reader->stats;
    const size_t size = stats->words;
    const bool may_be_pairs =
        stats->wrappers >= 2 || (stats->punctuation & BRACKETS && stats->widest_row > 1);
    return size >= 2 && stats->numbers == size && stats->shortest_word == size &&
           stats->longest_word == size && (reader->result->n == 0 || reader->result->n == size) &&
           !may_be_pairs && !span_has(reader->text, '.');
}

// "[0 1 0; 0 0 1; 1 0 0]"
static bool is_matrix_on_one_line(const text_stats *stats) {
    const size_t size = stats->semicolons + 1;
    return size >= 3 && stats->words == size * size && stats->largest <= size;
}

// A spreadsheet's grid of numbers, whose empty squares are empty cells.
static bool is_sparse_table(const text_stats *stats) {
    const size_t size = stats->lines;
    return size >= 3 && stats->delimiters == size * (size - 1) && !stats->wrappers &&
           !(stats->punctuation & BRACKETS) && stats->numbers == stats->words &&
           (stats->widest_row == 1 || (stats->largest == 1 && !stats->has_zero));
}

// One row, which is a list unless its brackets or its role say otherwise.
static notation_parser choose_for_one_row(const board_reader *reader) {
    const text_stats *stats = &reader->stats;
    const bool blocked = reader->role == ROLE_BLOCKED, nested = stats->wrappers >= 2;
    if (stats->words == 1 && stats->longest_word == 1 && (nested || (blocked && !stats->numbers)))
        return parse_grid;
    const bool headed = reader->captions.row_heading && !reader->captions.label;
    if (stats->words == 2 && (nested || headed || (blocked && stats->wrapper == '(')))
        return parse_pairs;
    return parse_list;
}

static notation_parser choose_notation(const board_reader *reader) {
    const text_stats *stats = &reader->stats;
    if (stats->words == 0 && !(stats->punctuation & SEPARATORS))
        return parse_empty_text;
    if (stats->punctuation & TOKEN_SLASH && is_fen(reader))
        return parse_fen;
    if (starts_with_square(reader))
        return parse_coordinates;
    if (stats->first_symbols.data || is_sparse_table(stats) || is_rows_of_digits(reader) ||
        is_matrix_on_one_line(stats))
        return parse_grid;
    if (stats->rows < 2 || (stats->words == 2 && stats->wrappers >= 2))
        return choose_for_one_row(reader);
    if (stats->widest_row >= 2)
        return choose_for_table(reader);
    return stats->punctuation & (BRACKETS | TOKEN_SLASH) ? parse_grid : parse_list;
}

// Takes the value out of "{'solution': [2,4,1,3]}", and refuses any other record.
static nq_status open_record(board_reader *reader) {
    static const char *const queens[] = {"solution", "queens", "board", "columns", NULL};
    static const char *const blocked[] = {"blocked", NULL};
    const span text = trim_tokens(reader->text, WHITESPACE | SEPARATORS);
    span rest = text;
    const span key = next_token(&rest, WHITESPACE | TOKEN_OPEN).text;
    if (!span_has(span_until(text, key.data), '{') || !key.length || !is_letter(*key.data) ||
        next_token(&rest, WHITESPACE).kind != TOKEN_COLON)
        return NQ_OK;
    const bool alone = *text.data == '{' && span_end(text)[-1] == '}' && !span_has(rest, ':');
    if (!alone || !is_among(key, reader->role == ROLE_BLOCKED ? blocked : queens))
        return refuse_text(reader,
                           "The text is a record with named fields, such as %s. Give the board "
                           "alone, as in [2,4,1,3] or [[4,4],[5,2]].",
                           excerpt(key).text);
    reader->text = span_until(rest, span_end(text) - 1);
    return NQ_OK;
}

// Leaves the board alone in the reader's text, and gathers its statistics. `*copy` is for nq_free.
static nq_status prepare_text(board_reader *reader, char **copy) {
    nq_status status = normalize_text(&reader->text, reader->budget, reader->abandoned, copy);
    if (status == NQ_OK)
        status = check_run_lengths(reader);
    if (status == NQ_OK && !is_abandoned(reader->abandoned))
        status = draw_quoted_blanks(reader, copy);
    if (status != NQ_OK || is_abandoned(reader->abandoned))
        return status == NQ_OK ? NQ_INVALID : status;
    reader->whole = reader->text;
    status = open_record(reader);
    if (status != NQ_OK)
        return status;
    reader->captions = remove_captions(&reader->text, reader->abandoned);
    return is_abandoned(reader->abandoned) ? NQ_INVALID : gather_stats(reader);
}

static nq_status read_text(board_reader *reader, char **copy) {
    const bool size_was_given = reader->result->n != 0;
    nq_status status = prepare_text(reader, copy);
    if (status != NQ_OK)
        return status;
    notation_parser chosen = choose_notation(reader);
    status = chosen(reader);
    // Of "Row 1: 2" above "Row 2: 4", only a 4 is left, and its faults would explain nothing.
    if (status == NQ_INVALID && reader->captions.label && reader->captions.names_line)
        return refuse_caption(reader, reader->captions.worded);
    return status == NQ_OK ? check_captions(reader, chosen, size_was_given) : status;
}

nq_status read_board(const char *text, size_t length, const reader_options *options,
                     parsed_board *reading) {
    static const atomic_bool never = false;
    *reading = (parsed_board){.n = options->n};
    text = length ? text : "";
    board_reader reader = {.role = options->role,
                           .base = options->base,
                           .budget = options->budget,
                           .abandoned = options->abandoned ? options->abandoned : &never,
                           .text = {text, length},
                           .result = reading};
    if (options->base > 1 || options->n > NQ_MAX_N ||
        (options->n == 0 && options->role != ROLE_SOLUTION))
        return refuse_text(&reader, "Give n from 1 to %u, and a base of 0 or 1.", NQ_MAX_N);

    char *copy;
    nq_status status = read_text(&reader, &copy);
    nq_free(copy);
    if (is_abandoned(reader.abandoned))
        status = refuse_text(&reader, "The board was not read, because the request has ended.");
    if (status != NQ_INVALID)
        reading->error[0] = '\0';
    if (status != NQ_OK) {
        nq_free(reading->squares);
        reading->squares = NULL;
        reading->count = 0;
    }
    return status;
}
