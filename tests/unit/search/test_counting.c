// Counts that choose their method, and offsets that jump by counting.
#include "harness.h"

static uint64_t count_of(nq_query query) {
    query.goal = NQ_COUNT;
    answer result = solve(&query);
    assert_true(result.progress.count_known);
    return result.progress.count.low;
}

// Each solution of the 14-board either uses a square or avoids it.
static void given_and_blocked_add_up(void **state) {
    const nq_square squares[] = {{0, 0}, {6, 7}, {13, 4}};
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(
            count_of((nq_query){.n = 14, .queens = &squares[i], .queen_count = 1}) +
                count_of((nq_query){.n = 14, .blocked = &squares[i], .blocked_count = 1}),
            365596);
}

static void assert_far_pages(nq_query query, uint64_t *random) {
    query.goal = NQ_LIST;
    answer all = solve(&query);
    size_t total = all.solutions.count, first_column = 0;
    assert_int_equal(count_of(query), total);
    while (all.solutions.columns[first_column * query.n] < query.n / 2)
        first_column++;
    const uint64_t offsets[] = {first_column - 1,
                                first_column,
                                total - 1,
                                total,
                                total + 1,
                                UINT64_MAX,
                                total / 3 + random_below(random, 999)};
    query.limit = 2;
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        query.offset = offsets[i];
        size_t count = offsets[i] >= total ? 0 : offsets[i] == total - 1 ? 1 : 2;
        nq_progress progress = assert_lists(&query, 300, &all.solutions, offsets[i], count);
        assert_int_equal(progress.count_known, count < 2);
        assert_int_equal(progress.count.low, count < 2 ? total : 0);
    }
    query.offset = total * 9 / 10; // on an empty board, found as the mirror image of an earlier one
    query.limit = 0;
    size_t rest = total - query.offset;
    assert_int_equal(assert_lists(&query, 300, &all.solutions, query.offset, rest).count.low,
                     total);
    query.limit = 2;
    query.after = all.solutions.columns + (size_t)1234 * query.n;
    query.offset = total * 3 / 4;
    assert_lists(&query, 300, &all.solutions, 1235 + query.offset, 2);
    free(all.solutions.columns);
}

static void far_offsets_equal_a_full_listing(void **state) {
    uint64_t random = 1;
    const nq_square blocked[] = {{0, 1}, {5, 5}, {13, 0}}, queen = {9, 4};
    assert_far_pages((nq_query){.n = 13}, &random);
    if (!SANITIZED) {
        assert_far_pages((nq_query){.n = 14}, &random);
        assert_far_pages((nq_query){.n = 14, .blocked = blocked, .blocked_count = 3}, &random);
    }
    assert_far_pages((nq_query){.n = 15, .queens = &queen, .queen_count = 1}, &random);
}

// The mirror reverses the order, so the solution this far from the end mirrors the one this far
// from the start. The 16-board has 14,772,512 (OEIS A000170).
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(given_and_blocked_add_up),
        cmocka_unit_test(far_offsets_equal_a_full_listing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
