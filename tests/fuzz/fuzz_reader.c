// Any text is refused in clean words or read as a proper board, and equal boards read alike.
#include "fuzzing.h"

#include <string.h>

#include "allocate.h"
#include "notation/reader/reader.h"
#include "notation/writer.h"

enum { MAX_REWRITTEN_N = 30, MAX_RETYPED = 190 }; // a longer line may outgrow a title

static bool read_checked(const void *text, size_t length, reader_options options,
                         parsed_board *board) {
    nq_status status = read_board(text, length, &options, board);
    if (status != NQ_OK) {
        size_t error_length = strlen(board->error);
        REQUIRE(status == NQ_INVALID && !board->squares && !board->count);
        REQUIRE(error_length && board->error[error_length - 1] == '.');
        REQUIRE(is_printable_utf8(board->error, error_length));
        return false;
    }
    REQUIRE(board->n >= 1 && board->n <= NQ_MAX_N && (!options.n || board->n == options.n));
    REQUIRE(board->count <= length);
    for (size_t i = 0; i < board->count; i++) {
        const nq_square *square = &board->squares[i];
        REQUIRE(square->row < board->n && square->column < board->n);
        REQUIRE(i == 0 || square[-1].row < square->row ||
                (square[-1].row == square->row && square[-1].column < square->column));
    }
    return true;
}

static bool are_equal(const parsed_board *one, const parsed_board *other) {
    return one->n == other->n && one->count == other->count &&
           (!one->count ||
            memcmp(one->squares, other->squares, one->count * sizeof(nq_square)) == 0);
}

static void require_same(const char *text, const char *end, reader_options options,
                         const parsed_board *board) {
    parsed_board again;
    REQUIRE(read_checked(text, end - text, options, &again) && are_equal(&again, board));
    nq_free(again.squares);
}

static void check_rewritten(const parsed_board *board, uint32_t base) {
    static char text[8 * MAX_REWRITTEN_N * MAX_REWRITTEN_N];
    const uint32_t n = board->n;
    if (n > MAX_REWRITTEN_N)
        return;
    const reader_options options = {.role = ROLE_QUEENS, .n = n, .base = base};
    char *end = write_placement(n, base, board->squares, board->count, text);
    REQUIRE((size_t)(end - text) <= placement_length_bound(n, board->count));
    require_same(text, end, options, board);

    // The 2-board has no solution to write, and its matrix may be two pairs.
    uint32_t columns[MAX_REWRITTEN_N];
    for (uint32_t row = 0; row < n; row++) {
        if (n == 2 || board->count != n || board->squares[row].row != row)
            return;
        columns[row] = board->squares[row].column;
    }
    for (board_format format = 0; format <= FORMAT_PLAIN; format++)
        if (format != FORMAT_ALGEBRAIC || n <= MAX_ALGEBRAIC_N)
            require_same(text, write_solution(&(board_notation){format, n, base}, columns, text),
                         options, board);
}

// As Windows would save it.
static void check_retyped(const uint8_t *data, size_t size, reader_options options,
                          const parsed_board *board) {
    char text[3 + 2 * MAX_RETYPED + 3];
    if (size > MAX_RETYPED || (size && data[0] >= 0xFE))
        return;
    char *end = stpcpy(text, "\xEF\xBB\xBF");
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '\n')
            *end++ = '\r';
        *end++ = (char)data[i];
    }
    require_same(text, stpcpy(end, "\r\n"), options, board);
}

static void check_base(const uint8_t *data, size_t size, uint32_t base) {
    parsed_board first;
    bool has_first = read_checked(data, size, (reader_options){ROLE_SOLUTION, 0, base}, &first);
    const uint32_t n = has_first && size % 4 ? first.n : 1 + size % 12;
    for (board_role role = ROLE_QUEENS; role <= ROLE_SOLUTION; role++) {
        const reader_options options = {role, n, base};
        parsed_board board;
        if (!read_checked(data, size, options, &board))
            continue;
        // A text never means two boards of one size.
        REQUIRE(!has_first || n != first.n || role == ROLE_BLOCKED || are_equal(&board, &first));
        check_rewritten(&board, base);
        check_retyped(data, size, options, &board);
        nq_free(board.squares);
    }
    nq_free(first.squares);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_base(data, size, 0);
    check_base(data, size, 1);
    return 0;
}
