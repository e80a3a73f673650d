#include "harness.h"
#include "support/published.h"

static size_t least(size_t first, size_t second) {
    return first < second ? first : second;
}

// The whole list, the count, and random pages by offset and by cursor, in pieces of any length.
static void assert_matches_naive(nq_query query, uint64_t *random) {
    solution_list all = naive_solutions(&query);
    query.goal = NQ_COUNT;
    nq_progress progress = assert_lists(&query, 1 + random_below(random, 200), &all, 0, 0);
    assert_true(progress.count_known);
    assert_int_equal(progress.count.low, all.count);

    query.goal = NQ_LIST;
    for (int page = 0; page < 6; page++) {
        size_t first = page % 2 && all.count ? 1 + random_below(random, all.count) : 0;
        query.after = first ? all.columns + (first - 1) * all.n : NULL;
        query.offset = page < 2 ? 0 : random_below(random, all.count - first + 3);
        query.limit = page < 2 ? 0 : 1 + random_below(random, 20);
        first = least(first + query.offset, all.count);
        size_t count = least(all.count - first, query.limit ? query.limit : SIZE_MAX);
        progress = assert_lists(&query, 1 + random_below(random, 200), &all, first, count);
        assert_int_equal(progress.exhausted, !query.limit || count < query.limit);
        assert_int_equal(progress.count_known, progress.exhausted && !query.after);
        if (progress.count_known)
            assert_int_equal(progress.count.low, all.count);
    }
    free(all.columns);
}

static void every_algorithm_lists_empty_boards(void **state) {
    uint64_t random = 1;
    for (uint32_t n = 1; n <= 10; n++)
        for (nq_algorithm algorithm = NQ_FAST; algorithm <= NQ_BACKTRACK_1D; algorithm++)
            assert_matches_naive((nq_query){.n = n, .algorithm = algorithm}, &random);
    assert_matches_naive((nq_query){.n = 12}, &random);
}

static void unique_lists_the_least_of_each_class(void **state) {
    uint64_t random = 2;
    for (uint32_t n = 1; n <= 12; n++)
        assert_matches_naive((nq_query){.n = n, .unique = true}, &random);
}

static void small_constrained_boards(void **state) {
    uint64_t random = 3;
    for (int trial = 0; trial < 400; trial++) {
        nq_query query = random_problem(&random, 1 + random_below(&random, 11));
        assert_matches_naive(query, &random);
        free_problem(&query);
    }
}

static void tight_boards_of_over_16_rows(void **state) {
    uint64_t random = 4;
    for (uint32_t n = 14; n <= 19; n++) {
        uint32_t *solution = staircase(n);
        nq_query query = planted_problem(&random, n, solution, n - n % 2, 36 + 3 * (n - 10));
        assert_matches_naive(query, &random);
        free_problem(&query);
        free(solution);
    }
}

static void completions_of_large_boards(void **state) {
    uint64_t random = 5;
    const uint32_t sizes[] = {20, 33, 63, 64, 65, 66, 100, 1000};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        uint32_t *solution = staircase(sizes[i]);
        for (uint32_t open_rows = 0; open_rows <= 16; open_rows += 1 + open_rows / 3) {
            nq_query query = planted_problem(&random, sizes[i], solution, open_rows, open_rows);
            assert_matches_naive(query, &random);
            free_problem(&query);
        }
        free(solution);
    }
}

static void first_solutions_agree_with_backtracking(void **state) {
    for (uint32_t n = 11; n <= 23; n++) {
        nq_query query = {.n = n, .goal = NQ_LIST, .algorithm = NQ_BACKTRACK_1D, .limit = 5};
        answer slow = solve(&query);
        query.algorithm = NQ_FAST;
        assert_lists(&query, 1000, &slow.solutions, 0, 5);
        free(slow.solutions.columns);
    }
}

static void after_must_be_a_solution_of_the_problem(void **state) {
    const uint32_t solution[] = {1, 3, 0, 2}, mirrored[] = {2, 0, 3, 1};
    const uint32_t wrong[][4] = {{0, 1, 2, 3}, {1, 3, 0, 4}, {1, 3, 1, 2}, {UINT32_MAX, 3, 0, 2}};
    for (nq_algorithm algorithm = NQ_FAST; algorithm <= NQ_BACKTRACK_1D; algorithm++)
        for (size_t i = 0; i < 4; i++) {
            nq_query query = {.n = 4, .goal = NQ_LIST, .algorithm = algorithm, .after = wrong[i]};
            assert_int_equal(solve(&query).status, NQ_INVALID);
        }
    const nq_square square = {0, 1};
    const nq_query queries[] = {
        {.n = 4, .goal = NQ_LIST, .after = mirrored, .unique = true},
        {.n = 4, .goal = NQ_LIST, .after = mirrored, .queens = &square, .queen_count = 1},
        {.n = 4, .goal = NQ_LIST, .after = solution, .blocked = &square, .blocked_count = 1},
    };
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(solve(&queries[i]).status, NQ_INVALID);
}

// Listing the classes takes 9e5 steps.
static void a_unique_offset_past_the_end_is_only_counted(void **state) {
    const uint64_t classes = UNIQUE_SOLUTIONS[16], offsets[] = {classes, classes + 1, 1ULL << 53};
    for (size_t i = 0; i < 3; i++) {
        answer result = solve(&(nq_query){
            .n = 16, .goal = NQ_LIST, .unique = true, .offset = offsets[i], .limit = 1});
        assert_int_equal(result.solutions.count, 0);
        assert_true(result.progress.exhausted && result.progress.count_known);
        assert_int_equal(result.progress.count.low, classes);
        assert_true(result.progress.steps_done < 1e5);
    }
    nq_query query = {.n = 14, .goal = NQ_LIST, .unique = true};
    answer all = solve(&query);
    query.offset = UNIQUE_SOLUTIONS[14] - 2;
    query.limit = 5;
    assert_int_equal(assert_lists(&query, 300, &all.solutions, query.offset, 2).count.low,
                     UNIQUE_SOLUTIONS[14]);
    free(all.solutions.columns);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_lists_empty_boards),
        cmocka_unit_test(unique_lists_the_least_of_each_class),
        cmocka_unit_test(small_constrained_boards),
        cmocka_unit_test(tight_boards_of_over_16_rows),
        cmocka_unit_test(completions_of_large_boards),
        cmocka_unit_test(first_solutions_agree_with_backtracking),
        cmocka_unit_test(after_must_be_a_solution_of_the_problem),
        cmocka_unit_test(a_unique_offset_past_the_end_is_only_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
