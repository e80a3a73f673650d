// Squares named one by one: "4:4,5:2", "b4 d5" or "[[4,4],[5,2]]". They are first stored with the
// numbers as typed, since the base and the size may depend on all of them.
#include "notation/reader/state.h"
#include "notation/writer.h"

enum { BETWEEN_SQUARES = PUNCTUATION & ~TOKEN_COLON };

static nq_status read_coordinate(board_reader *reader, span word, uint32_t *number) {
    if (!parse_number(word, number))
        return refuse_word(reader, word);
    if (*number > NQ_MAX_N)
        return refuse_text(reader,
                           "%s is off the board: no board has more than %u rows and columns.",
                           excerpt(word).text, NQ_MAX_N);
    return NQ_OK;
}

static nq_status add_numbered(board_reader *reader, span row_word, span column_word) {
    uint32_t row, column = 0;
    nq_status status = read_coordinate(reader, row_word, &row);
    if (status == NQ_OK)
        status = read_coordinate(reader, column_word, &column);
    if (status == NQ_OK)
        add_square(reader, row, column);
    return status;
}

static bool is_solution_from_zero(const board_reader *reader) {
    parsed_board *result = reader->result;
    if (reader->role != ROLE_SOLUTION || (result->n && result->n != result->count))
        return false;
    for (size_t i = 0; i < result->count; i++)
        if (result->squares[i].row != i)
            return false;
    return columns_are_permutation(result, 0);
}

static uint32_t smallest_board(const parsed_board *result, uint32_t base) {
    uint32_t largest = base;
    for (size_t i = 0; i < result->count; i++) {
        if (result->squares[i].row > largest)
            largest = result->squares[i].row;
        if (result->squares[i].column > largest)
            largest = result->squares[i].column;
    }
    return largest - base < NQ_MAX_N ? largest - base + 1 : NQ_MAX_N;
}

static nq_status refuse_square(board_reader *reader, nq_square square) {
    const uint32_t n = reader->result->n, base = reader->base;
    if (square.row < base || square.column < base)
        return refuse_text(reader,
                           "The square %u:%u is off the board: rows and columns count from 1. Add "
                           "base=0 if they count from 0.",
                           square.row, square.column);
    const char *hint = "";
    if (base == 0 && square.row <= n && square.column <= n)
        hint = " Leave out base=0 if they count from 1.";
    return refuse_text(reader,
                       "The square %u:%u is off the board: rows and columns run from %u to %u.%s",
                       square.row, square.column, base, n - 1 + base, hint);
}

static nq_status finish_squares(board_reader *reader) {
    parsed_board *result = reader->result;
    nq_status status = sort_squares(reader);
    if (status != NQ_OK)
        return status;
    const uint32_t base = is_solution_from_zero(reader) ? 0 : reader->base;
    if (result->n == 0)
        result->n = smallest_board(result, base);
    for (size_t i = 0; i < result->count; i++) {
        nq_square square = {result->squares[i].row - base, result->squares[i].column - base};
        if (square.row >= result->n || square.column >= result->n)
            return refuse_square(reader, result->squares[i]);
        result->squares[i] = square;
    }
    return NQ_OK;
}

// Ranks count from the bottom, so their rows depend on the size.
static nq_status size_from_ranks(board_reader *reader) {
    span rest = reader->text;
    for (text_token token; !is_abandoned(reader->abandoned) &&
                           (token = next_token(&rest, PUNCTUATION)).kind != TOKEN_END;) {
        uint32_t file, rank;
        if (!parse_algebraic(token.text, &file, &rank))
            continue;
        if (reader->stats.punctuation & TOKEN_COLON)
            return refuse_text(reader,
                               "Ranks count from the bottom and rows from the top. Give n to "
                               "mix them, or write every square as row:column.");
        uint32_t size = rank > file ? rank : file + 1;
        if (size > reader->result->n)
            reader->result->n = size;
    }
    return NQ_OK;
}

static nq_status add_algebraic(board_reader *reader, span word) {
    const uint32_t n = reader->result->n;
    uint32_t file, rank;
    if (!parse_algebraic(word, &file, &rank))
        return span_is(word, "and") ? NQ_OK : refuse_word(reader, word);
    if (n > MAX_ALGEBRAIC_N)
        return refuse_text(reader,
                           "Chess notation such as %s serves boards up to %d. Write squares as "
                           "row:column (4:4,5:2).",
                           excerpt(word).text, MAX_ALGEBRAIC_N);
    if (file >= n || rank > n)
        return refuse_text(reader, "The square %s is off the board, which runs from a1 to %c%u.",
                           excerpt(word).text, (char)('a' + n - 1), n);
    add_square(reader, n - rank + reader->base, file + reader->base);
    return NQ_OK;
}

static nq_status refuse_columns_first(board_reader *reader) {
    return refuse_text(reader, "The heading puts the column first, but a pair is read as row, then "
                               "column. Swap them, and write squares as row:column (4:4,5:2).");
}

nq_status parse_coordinates(board_reader *reader) {
    const text_stats *stats = &reader->stats;
    if (reader->captions.columns_first && stats->punctuation & TOKEN_COLON)
        return refuse_columns_first(reader);
    nq_status status = reserve_squares(reader, stats->words - stats->numbers / 2);
    if (status == NQ_OK && reader->result->n == 0 && stats->numbers < stats->words)
        status = size_from_ranks(reader);
    span rest = reader->text;
    while (status == NQ_OK && !is_abandoned(reader->abandoned)) {
        text_token first = next_token(&rest, BETWEEN_SQUARES);
        if (first.kind == TOKEN_END)
            return finish_squares(reader);
        if (first_token(rest, TOKEN_SPACE).kind != TOKEN_COLON) {
            status = add_algebraic(reader, first.text);
            continue;
        }
        text_token colon = next_token(&rest, TOKEN_SPACE), second = next_token(&rest, TOKEN_SPACE);
        status = second.kind == TOKEN_WORD
                     ? add_numbered(reader, first.text, second.text)
                     : refuse_word(reader, span_from(colon.text, first.text.data));
    }
    return status;
}

// The statistics have shown that the words come in twos.
nq_status parse_pairs(board_reader *reader) {
    if (reader->captions.columns_first)
        return refuse_columns_first(reader);
    const size_t pairs = reader->stats.words / 2;
    nq_status status = reserve_squares(reader, pairs);
    span rest = reader->text;
    for (size_t pair = 0; status == NQ_OK && pair < pairs && !is_abandoned(reader->abandoned);
         pair++) {
        span row = next_token(&rest, PUNCTUATION).text;
        text_token between = next_token(&rest, WHITESPACE);
        text_token column = between.kind == TOKEN_WORD ? between : next_token(&rest, WHITESPACE);
        status = add_numbered(reader, row, column.text);
    }
    return status == NQ_OK ? finish_squares(reader) : status;
}
