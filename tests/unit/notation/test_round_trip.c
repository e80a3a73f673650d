// Random boards read back as themselves, in every format and base and however they are retyped.
#include "reading.h"

#include <stdio.h>

#include "notation/writer.h"

enum { MAX_N = 120, TEXT_SIZE = 1 << 19 };

typedef struct {
    uint32_t n;
    nq_square squares[MAX_N * MAX_N];
    size_t count;
} board;

static char text[TEXT_SIZE], retyped[TEXT_SIZE];

static void assert_reads_as(const char *typed, reader_options options, const board *expected) {
    parsed_board reading;
    if (read_exactly(typed, strlen(typed), options, &reading) != NQ_OK ||
        reading.n != expected->n || reading.count != expected->count ||
        (reading.count &&
         memcmp(reading.squares, expected->squares, reading.count * sizeof(nq_square)) != 0))
        fail_msg("role %d, n = %u, base %u:\n%.600s\n%s", options.role, options.n, options.base,
                 typed, reading.error);
    nq_free(reading.squares);
}

typedef struct {
    const char *before, *from, *to, *after;
    bool spoils_drawings;
} retyping;

static const retyping retypings[] = {
    {"", ",", ",", ""},
    {"\uFEFF", ",", " , ", "\r\n"},
    {"\n\n  ", ",", ";", " \n\n"},
    {"", ",", "，", ""},
    {"", ",", ",\r\n\t", "", true},
    {"", ",", " ", ""},
    {"", " ", ", ", ","},
    {"", "\"", "'", ";"},
    {"", "Q", "♛", ""},
    {"", "\n", " \r\n\r\n", ""},
    {"", "\n", "/", ""},
    {"Solution 12 (of many)\n", " ", "\u00A0 ", ""},
    {"```\n", "\n", "\n   ", "\n```"},
    {"answer: ", "]", " ]", "", true},
};

static const char *retype(const retyping *change) {
    char *end = stpcpy(retyped, change->before);
    for (const char *at = text; *at; at++)
        end = *at == *change->from ? stpcpy(end, change->to) : mempcpy(end, at, 1);
    stpcpy(end, change->after);
    return retyped;
}

static void shuffle(uint32_t *columns, uint32_t n, uint64_t *seed) {
    for (uint32_t row = 0; row < n; row++) {
        uint32_t other = random_below(seed, row + 1);
        columns[row] = other < row ? columns[other] : 0;
        columns[other] = row;
    }
}

static uint32_t random_size(uint64_t *seed) {
    return 3 + random_below(seed, random_below(seed, 10) ? 25 : MAX_N - 3);
}

static void check_retypings(reader_options options, const board *expected, bool is_drawing) {
    for (size_t i = 0; i < sizeof retypings / sizeof *retypings; i++)
        if (!is_drawing || !retypings[i].spoils_drawings)
            assert_reads_as(retype(&retypings[i]), options, expected);
}

static void reads_what_the_writer_writes(void **state) {
    static board expected;
    uint64_t seed = 1;
    for (int trial = 0; trial < 60; trial++) {
        uint32_t n = trial < 12 ? trial + 1U : random_size(&seed), columns[MAX_N];
        if (n == 2) // has no solution to write, and its matrix looks like two pairs
            continue;
        shuffle(columns, n, &seed);
        expected.n = expected.count = n;
        for (uint32_t row = 0; row < n; row++)
            expected.squares[row] = (nq_square){row, columns[row]};
        for (board_format format = 0; format <= FORMAT_PLAIN; format++)
            for (uint32_t base = 0; base <= 1; base++) {
                if (format == FORMAT_ALGEBRAIC && n > MAX_ALGEBRAIC_N)
                    continue;
                *write_solution(&(board_notation){format, n, base}, columns, text) = '\0';
                assert_reads_as(text, (reader_options){ROLE_QUEENS, n, base}, &expected);
                assert_reads_as(text, (reader_options){ROLE_SOLUTION, 0, 1}, &expected);
                if (n > 1)
                    check_retypings((reader_options){ROLE_SOLUTION, 0, base}, &expected, false);
            }
    }
}

static void scatter(board *squares, uint64_t *seed) {
    const uint32_t n = squares->n = random_size(seed), rarity = 1 + random_below(seed, 4 * n);
    squares->count = 0;
    for (uint32_t square = 0; square < n * n; square++)
        if (random_below(seed, rarity) == 0)
            squares->squares[squares->count++] = (nq_square){square / n, square % n};
}

static void reads_squares_in_any_order(void **state) {
    static board expected;
    static uint32_t order[MAX_N * MAX_N];
    uint64_t seed = 2;
    for (int trial = 0; trial < 200; trial++) {
        scatter(&expected, &seed);
        reader_options options = {random_below(&seed, 3), expected.n, random_below(&seed, 2)};
        shuffle(order, expected.count, &seed);
        char *end = stpcpy(text, "[");
        for (size_t i = 0; i < expected.count * 3 / 2; i++) {
            nq_square square = expected.squares[order[i % expected.count]];
            end += sprintf(end, trial % 2 ? "%u:%u," : "(%u,%u),", square.row + options.base,
                           square.column + options.base);
        }
        stpcpy(end, "]");
        check_retypings(options, &expected, false);

        options.role = ROLE_SOLUTION;
        *write_placement(expected.n, options.base, expected.squares, expected.count, text) = '\0';
        assert_reads_as(text, options, &expected);
    }
}

static void draw(const board *drawn, const char *symbols, const char *gap, bool labels) {
    char *end = text;
    for (uint32_t row = 0, next = 0; row < drawn->n; row++) {
        if (labels)
            end += sprintf(end, "%u ", drawn->n - row);
        for (uint32_t column = 0; column < drawn->n; column++) {
            bool taken = next < drawn->count && drawn->squares[next].row == row &&
                         drawn->squares[next].column == column;
            next += taken;
            end += sprintf(end, "%s%c", column ? gap : "", symbols[taken]);
        }
        end = stpcpy(end, "\n");
    }
    for (uint32_t column = 0; labels && column < drawn->n; column++)
        end += drawn->n <= 26 ? sprintf(end, " %c", 'a' + column) : sprintf(end, " %u", column + 1);
}

static void reads_drawn_boards(void **state) {
    static const char *const symbols[] = {".*", "_#", ".x", ".Q", "_Q", "-q", "01", "0Q"};
    static const char *const gaps[] = {"", " ", ",", "\t", " | "};
    static board expected;
    uint64_t seed = 3;
    for (int trial = 0; trial < 400; trial++) {
        scatter(&expected, &seed);
        uint32_t style = random_below(&seed, 8);
        board_role role = style < 3 ? ROLE_BLOCKED : trial % 2 ? ROLE_QUEENS : ROLE_SOLUTION;
        draw(&expected, symbols[style], gaps[random_below(&seed, 5)], random_below(&seed, 2));
        uint32_t n = role == ROLE_SOLUTION ? 0 : expected.n;
        check_retypings((reader_options){role, n, random_below(&seed, 2)}, &expected, true);
    }
}

static void reads_the_largest_board(void **state) {
    const uint32_t n = NQ_MAX_N;
    uint32_t *columns = malloc(n * sizeof *columns);
    char *large = malloc(16 << 20);
    assert_true(columns && large);
    shuffle(columns, n, &(uint64_t){4});
    for (board_format format = 0; format <= FORMAT_FEN; format += FORMAT_FEN) {
        char *end = write_solution(&(board_notation){format, n, 1}, columns, large);
        reader_options options = {.role = ROLE_SOLUTION, .base = 1};
        parsed_board reading;
        assert_int_equal(read_board(large, end - large, &options, &reading), NQ_OK);
        assert_int_equal(reading.count, n);
        size_t right = 0;
        for (uint32_t row = 0; row < n; row++)
            right += reading.squares[row].row == row && reading.squares[row].column == columns[row];
        assert_int_equal(right, n);
        nq_free(reading.squares);

        end = format == FORMAT_FEN ? stpcpy(end, "/1") : stpcpy(end - 1, ",1>");
        assert_int_equal(read_board(large, end - large, &options, &reading), NQ_INVALID);
    }
    free(columns);
    free(large);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_the_writer_writes),
        cmocka_unit_test(reads_squares_in_any_order),
        cmocka_unit_test(reads_drawn_boards),
        cmocka_unit_test(reads_the_largest_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
