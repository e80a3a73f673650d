// Squares named one by one: "4:4,5:2", "b4 d5" or "[[4,4],[5,2]]". They are first stored with the
// numbers as typed, since the base and the size may depend on all of them.
#include "notation/reader/state.h"
#include "notation/writer.h"

enum { BETWEEN_SQUARES = PUNCTUATION & ~TOKEN_COLON };

static nq_status read_coordinate(nq_reader *reader, nq_span word, uint32_t *number) {
    if (!parse_number(word, number))
        return nq_refuse_word(reader, word);
    if (*number > NQ_MAX_N)
        return nq_refuse(reader, "%s is off the board: no board has more than %u rows and columns.",
                         nq_quote(word).text, NQ_MAX_N);
    return NQ_OK;
}

static nq_status add_numbered(nq_reader *reader, nq_span row_word, nq_span column_word) {
    uint32_t row, column = 0;
    nq_status status = read_coordinate(reader, row_word, &row);
    if (status == NQ_OK)
        status = read_coordinate(reader, column_word, &column);
    if (status == NQ_OK)
        add_square(reader, row, column);
    return status;
}

static bool is_solution_from_zero(const nq_reader *reader) {
    parsed_board *result = reader->result;
    if (reader->role != ROLE_SOLUTION || (result->n && result->n != result->count))
        return false;
    for (size_t i = 0; i < result->count; i++)
        if (result->squares[i].row != i)
            return false;
    return nq_columns_are_permutation(result, 0);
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

static nq_status refuse_square(nq_reader *reader, nq_square square) {
    const uint32_t n = reader->result->n, base = reader->base;
    if (square.row < base || square.column < base)
        return nq_refuse(reader,
                         "The square %u:%u is off the board: rows and columns count from 1. Add "
                         "base=0 if they count from 0.",
                         square.row, square.column);
    const char *hint = "";
    if (base == 0 && square.row <= n && square.column <= n)
        hint = " Leave out base=0 if they count from 1.";
    return nq_refuse(reader,
                     "The square %u:%u is off the board: rows and columns run from %u to %u.%s",
                     square.row, square.column, base, n - 1 + base, hint);
}

static nq_status finish_squares(nq_reader *reader) {
    parsed_board *result = reader->result;
    nq_status status = nq_sort_squares(reader);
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
static nq_status size_from_ranks(nq_reader *reader) {
    nq_span rest = reader->text;
    for (nq_token token; !is_abandoned(reader->abandoned) &&
                         (token = next_token(&rest, PUNCTUATION)).kind != TOKEN_END;) {
        uint32_t file, rank;
        if (!nq_parse_algebraic(token.text, &file, &rank))
            continue;
        if (reader->survey.punctuation & TOKEN_COLON)
            return nq_refuse(reader, "Ranks count from the bottom and rows from the top. Give n to "
                                     "mix them, or write every square as row:column.");
        uint32_t size = rank > file ? rank : file + 1;
        if (size > reader->result->n)
            reader->result->n = size;
    }
    return NQ_OK;
}

static nq_status add_algebraic(nq_reader *reader, nq_span word) {
    const uint32_t n = reader->result->n;
    uint32_t file, rank;
    if (!nq_parse_algebraic(word, &file, &rank))
        return nq_word_is(word, "and") ? NQ_OK : nq_refuse_word(reader, word);
    if (n > MAX_ALGEBRAIC_N)
        return nq_refuse(reader,
                         "Chess notation such as %s serves boards up to %d. Write squares as "
                         "row:column (4:4,5:2).",
                         nq_quote(word).text, MAX_ALGEBRAIC_N);
    if (file >= n || rank > n)
        return nq_refuse(reader, "The square %s is off the board, which runs from a1 to %c%u.",
                         nq_quote(word).text, (char)('a' + n - 1), n);
    add_square(reader, n - rank + reader->base, file + reader->base);
    return NQ_OK;
}

static nq_status refuse_columns_first(nq_reader *reader) {
    return nq_refuse(reader, "The heading puts the column first, but a pair is read as row, then "
                             "column. Swap them, and write squares as row:column (4:4,5:2).");
}

nq_status nq_read_squares(nq_reader *reader) {
    const nq_survey *survey = &reader->survey;
    if (reader->captions.columns_first && survey->punctuation & TOKEN_COLON)
        return refuse_columns_first(reader);
    nq_status status = nq_reserve_squares(reader, survey->words - survey->numbers / 2);
    if (status == NQ_OK && reader->result->n == 0 && survey->numbers < survey->words)
        status = size_from_ranks(reader);
    nq_span rest = reader->text;
    while (status == NQ_OK && !is_abandoned(reader->abandoned)) {
        nq_token first = next_token(&rest, BETWEEN_SQUARES);
        if (first.kind == TOKEN_END)
            return finish_squares(reader);
        if (first_token(rest, TOKEN_SPACE).kind != TOKEN_COLON) {
            status = add_algebraic(reader, first.text);
            continue;
        }
        nq_token colon = next_token(&rest, TOKEN_SPACE), second = next_token(&rest, TOKEN_SPACE);
        status = second.kind == TOKEN_WORD
                     ? add_numbered(reader, first.text, second.text)
                     : nq_refuse_word(reader, (nq_span){first.text.start, colon.text.end});
    }
    return status;
}

// The survey has shown that the words come in twos.
nq_status nq_read_pairs(nq_reader *reader) {
    if (reader->captions.columns_first)
        return refuse_columns_first(reader);
    const size_t pairs = reader->survey.words / 2;
    nq_status status = nq_reserve_squares(reader, pairs);
    nq_span rest = reader->text;
    for (size_t pair = 0; status == NQ_OK && pair < pairs && !is_abandoned(reader->abandoned);
         pair++) {
        nq_span row = next_token(&rest, PUNCTUATION).text;
        nq_token between = next_token(&rest, WHITESPACE);
        nq_token column = between.kind == TOKEN_WORD ? between : next_token(&rest, WHITESPACE);
        status = add_numbered(reader, row, column.text);
    }
    return status == NQ_OK ? finish_squares(reader) : status;
}
