#include "support/testing.h"

#include <stdlib.h>

#include "nqueens.h"

enum { MAX_N = 9, MAX_SQUARES = MAX_N * MAX_N, MAX_PAIRS = MAX_SQUARES * MAX_SQUARES };

static size_t compare_all_pairs(const nq_square *queens, size_t count, nq_conflict *conflicts) {
    size_t found = 0;
    for (size_t later = 0; later < count; later++)
        for (size_t earlier = 0; earlier < later; earlier++) {
            int rows = abs((int)queens[later].row - (int)queens[earlier].row);
            int columns = abs((int)queens[later].column - (int)queens[earlier].column);
            nq_line line = rows == 0 ? NQ_ROW : columns == 0 ? NQ_COLUMN : NQ_DIAGONAL;
            if (rows == 0 || columns == 0 || rows == columns)
                conflicts[found++] = (nq_conflict){queens[earlier], queens[later], line};
        }
    return found;
}

static void agrees_with_comparing_all_pairs(void **state) {
    static nq_conflict expected[MAX_PAIRS], actual[MAX_PAIRS];
    uint64_t seed = 1;
    for (int trial = 0; trial < 3000; trial++) {
        uint32_t n = 1 + random_below(&seed, MAX_N);
        nq_square queens[MAX_SQUARES];
        for (uint32_t i = 0; i < n * n; i++) {
            uint32_t other = random_below(&seed, i + 1);
            queens[i] = other < i ? queens[other] : (nq_square){0, 0};
            queens[other] = (nq_square){i / n, i % n};
        }
        size_t count = random_below(&seed, trial % 2 ? n + 1 : n * n + 1), found;
        size_t total = compare_all_pairs(queens, count, expected);
        size_t capacity = trial % 3 ? 1 + random_below(&seed, 20) : MAX_PAIRS;
        assert_int_equal(nq_find_conflicts(n, queens, count, NULL, actual, capacity, &found),
                         NQ_OK);
        assert_int_equal(found, total < capacity ? total : capacity);
        assert_memory_equal(actual, expected, found * sizeof *actual);
    }
}

static void checks_the_largest_board(void **state) {
    const uint32_t n = NQ_MAX_N;
    nq_square *queens = malloc(n * sizeof *queens);
    assert_non_null(queens);
    // The staircase solution, which holds where n mod 6 is 0 or 4.
    for (uint32_t row = 0; row < n; row++)
        queens[row] = (nq_square){row, row < n / 2 ? 2 * row + 1 : 2 * row - n};
    nq_conflict conflicts[100];
    size_t found;
    assert_int_equal(nq_find_conflicts(n, queens, n, NULL, conflicts, 100, &found), NQ_OK);
    assert_int_equal(found, 0);

    queens[n - 1].column = queens[0].column;
    assert_int_equal(nq_find_conflicts(n, queens, n, NULL, conflicts, 100, &found), NQ_OK);
    assert_in_range(found, 1, 3);
    assert_int_equal(conflicts[0].first.row, 0);
    assert_int_equal(conflicts[0].second.row, n - 1);
    assert_int_equal(conflicts[0].line, NQ_COLUMN);
    free(queens);
}

static void refuses_a_queen_off_the_board(void **state) {
    nq_conflict conflict;
    size_t found;
    assert_int_equal(nq_find_conflicts(4, &(nq_square){0, 4}, 1, NULL, &conflict, 1, &found),
                     NQ_INVALID);
    assert_int_equal(nq_find_conflicts(4, &(nq_square){4, 0}, 1, NULL, &conflict, 1, &found),
                     NQ_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_comparing_all_pairs),
        cmocka_unit_test(checks_the_largest_board),
        cmocka_unit_test(refuses_a_queen_off_the_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
