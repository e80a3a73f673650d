#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

#include "notation/writer.h"

static void assert_written(board_format format, uint32_t base, const char *expected) {
    char text[100];
    board_notation notation = {format, 4, base};
    *write_solution(&notation, (uint32_t[]){1, 3, 0, 2}, text) = '\0';
    assert_string_equal(text, expected);
    assert_int_equal(format_is_json(format), expected[0] == '[');
}

static void writes_every_format(void **state) {
    assert_written(FORMAT_COMPACT, 1, "<2,4,1,3>");
    assert_written(FORMAT_COMPACT, 0, "<1,3,0,2>");
    assert_written(FORMAT_PLAIN, 1, "2 4 1 3");
    assert_written(FORMAT_PLAIN, 0, "1 3 0 2");
    assert_written(FORMAT_ARRAY, 1, "[2,4,1,3]");
    assert_written(FORMAT_ARRAY, 0, "[1,3,0,2]");
    for (uint32_t base = 0; base <= 1; base++) {
        assert_written(FORMAT_BOARD, base, "[[0,2,0,0],[0,0,0,4],[1,0,0,0],[0,0,3,0]]");
        assert_written(FORMAT_ROWS, base, "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]");
        assert_written(FORMAT_ALGEBRAIC, base, "b4 d3 a2 c1");
        assert_written(FORMAT_FEN, base, "1Q2/3Q/Q3/2Q1");
    }
}

static void assert_length_is_exact(board_notation notation, const uint32_t *columns) {
    uint64_t length = solution_length(&notation);
    char *text = test_malloc(length + WRITER_SLACK);
    assert_int_equal(write_solution(&notation, columns, text) - text, length);
    assert_null(memchr(text, '\0', length));
    test_free(text);
}

static void predicts_every_length(void **state) {
    static const uint32_t sizes[] = {1, 2, 9, 10, 11, 12, 26, 99, 100, 101, 102, 999, 1000, 1001};
    uint32_t columns[1001];
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        uint32_t n = sizes[i];
        for (uint32_t row = 0; row < n; row++)
            columns[row] = (row + 5) % n;
        for (board_format format = 0; format <= FORMAT_PLAIN; format++)
            for (uint32_t base = 0; base <= 1; base++)
                if (format != FORMAT_ALGEBRAIC || n <= MAX_ALGEBRAIC_N)
                    assert_length_is_exact((board_notation){format, n, base}, columns);
    }
}

static void assert_placement(uint32_t n, uint32_t base, const nq_square *queens, size_t count,
                             const char *expected) {
    char *text = test_malloc(placement_length_bound(n, count));
    assert_int_equal(write_placement(n, base, queens, count, text) - text, strlen(expected));
    assert_memory_equal(text, expected, strlen(expected));
    test_free(text);
}

static void writes_partial_and_crowded_boards(void **state) {
    assert_placement(3, 1, NULL, 0, "<_,_,_>");
    assert_placement(4, 1, (nq_square[]){{0, 1}, {2, 0}}, 2, "<2,_,1,_>");
    assert_placement(4, 0, (nq_square[]){{0, 1}, {3, 0}}, 2, "<1,_,_,0>");
    assert_placement(10, 1, (nq_square[]){{9, 9}}, 1, "<_,_,_,_,_,_,_,_,_,10>");
    assert_placement(12, 1, (nq_square[]){{10, 9}, {10, 11}}, 2, "11:10,11:12");
    assert_placement(2, 0, (nq_square[]){{0, 0}, {0, 1}, {1, 0}}, 3, "0:0,0:1,1:0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_every_format),
        cmocka_unit_test(predicts_every_length),
        cmocka_unit_test(writes_partial_and_crowded_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
