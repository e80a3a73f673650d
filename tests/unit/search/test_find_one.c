#include "harness.h"

#include <string.h>

enum { STEP_LIMIT = 3000000 }; // steps: far more than any of these needs

// The caller frees the solution.
static uint32_t *find_one(nq_query query, unsigned steps) {
    query.goal = NQ_ONE;
    answer result = run_task(&query, steps, STEP_LIMIT);
    assert_int_equal(result.status, NQ_OK);
    assert_int_equal(result.solutions.count, 1);
    assert_true(naive_is_solution(&query, result.solutions.columns));
    assert_false(result.progress.count_known);
    assert_true(result.progress.steps_total == 0);
    assert_true(result.longest_run < steps + 3000);
    return result.solutions.columns;
}

static void assert_impossible(nq_query query) {
    query.goal = NQ_ONE;
    answer result = run_task(&query, 1000, STEP_LIMIT);
    assert_int_equal(result.solutions.count, 0);
    assert_true(result.progress.count_known && result.progress.exhausted);
    assert_int_equal(result.progress.count.low, 0);
}

static void every_empty_board_but_two_has_one(void **state) {
    for (uint32_t n = 1; n <= 300; n++)
        if (n == 2 || n == 3)
            assert_impossible((nq_query){.n = n});
        else
            for (uint32_t seed = 0; seed < 5; seed++)
                free(find_one((nq_query){.n = n, .seed = seed}, 1000));
    free(find_one((nq_query){.n = NQ_MAX_N}, 1000));
}

static void the_seed_alone_decides(void **state) {
    uint64_t random = 1;
    for (uint32_t n = 40; n <= 100; n += 20) {
        uint32_t *solution = staircase(n);
        nq_query query = planted_problem(&random, n, solution, n, 75);
        uint32_t *first = find_one(query, 1), *again = find_one(query, 777);
        query.seed = UINT32_MAX;
        uint32_t *other = find_one(query, 1000);
        assert_memory_equal(first, again, n * sizeof *first);
        assert_memory_not_equal(first, other, n * sizeof *first);
        free(first);
        free(again);
        free(other);
        free_problem(&query);
        free(solution);
    }
}

static void small_boards_are_decided_rightly(void **state) {
    uint64_t random = 2;
    size_t impossible = 0;
    for (int trial = 0; trial < 500; trial++) {
        nq_query query = random_problem(&random, 4 + random_below(&random, 7));
        solution_list all = naive_solutions(&query);
        if (all.count)
            free(find_one(query, 1));
        else
            assert_impossible(query);
        impossible += !all.count;
        free(all.columns);
        free_problem(&query);
    }
    assert_in_range(impossible, 100, 400);
}

static void planted_solutions_are_found(void **state) {
    const struct {
        uint32_t n, open_rows, blocked_percent;
    } boards[] = {{28, 28, 78},    {48, 48, 88},      {64, 64, 50},      {65, 65, 70},
                  {100, 100, 80},  {100, 66, 30},     {300, 300, 90},    {1000, 70, 0},
                  {1000, 200, 60}, {5000, 0, 0},      {100000, 12, 10},  {100000, 64, 0},
                  {100000, 65, 0}, {100000, 300, 50}, {100000, 50000, 0}};
    uint64_t random = 3;
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        uint32_t *solution = find_one((nq_query){.n = boards[i].n}, 1000);
        nq_query query = planted_problem(&random, boards[i].n, solution, boards[i].open_rows,
                                         boards[i].blocked_percent);
        free(find_one(query, 1000));
        free_problem(&query);
        free(solution);
    }
}

// A line with one square must get its queen there, and a line with none ends the search.
static void a_nearly_blocked_line_is_noticed(void **state) {
    for (uint32_t n = 50; n <= 50000; n *= 10)
        for (int by_column = 0; by_column < 2; by_column++) {
            nq_square *line = calloc(n, sizeof *line);
            for (uint32_t i = 0; i < n; i++)
                line[i] = by_column ? (nq_square){(i + n / 2) % n, 7} : (nq_square){n - 7, i};
            free(find_one((nq_query){.n = n, .blocked = line, .blocked_count = n - 1}, 1000));
            assert_impossible((nq_query){.n = n, .blocked = line, .blocked_count = n});
            free(line);
        }
}

static void a_blocked_corner_can_leave_too_few_columns(void **state) {
    enum { N = 60, SIDE = N / 2 + 1, SQUARES = SIDE * SIDE };
    nq_square corner[SQUARES];
    for (uint32_t i = 0; i < SQUARES; i++)
        corner[i] = (nq_square){i / SIDE, i % SIDE};
    assert_impossible((nq_query){.n = N, .blocked = corner, .blocked_count = SQUARES});
}

static void a_stalled_search_gives_no_answer(void **state) {
    enum { N = 100 };
    nq_square blocked[2 * (N - 1)]; // two rows can use only column 0
    for (uint32_t i = 0; i < 2 * (N - 1); i++)
        blocked[i] = (nq_square){i % 2, 1 + i / 2};
    nq_query query = {.n = N,
                      .goal = NQ_ONE,
                      .blocked = blocked,
                      .blocked_count = sizeof blocked / sizeof *blocked};
    answer result = run_task(&query, 1000, 50000);
    assert_true(result.progress.steps_done >= 50000);
    assert_int_equal(result.solutions.count, 0);
    assert_false(result.progress.count_known);
}

static void unique_gives_a_least_image(void **state) {
    for (uint32_t seed = 0; seed < 100; seed++) {
        nq_query query = {.n = 5 + seed % 5, .unique = true, .seed = seed};
        solution_list least = naive_solutions(&query);
        uint32_t *found = find_one(query, 1), matches = 0;
        for (size_t i = 0; i < least.count; i++)
            matches += !memcmp(found, least.columns + i * query.n, query.n * sizeof *found);
        assert_int_equal(matches, 1);
        free(least.columns);
        free(found);

        uint32_t n = query.n = 2000 + seed;
        found = find_one(query, 1);
        for (uint32_t row = 0; row < n; row++) // no queen on an edge is nearer to a corner
            if (row == n - 1 || found[row] == 0 || found[row] == n - 1)
                assert_in_range(row == n - 1 ? found[row] : row, found[0], n - 1 - found[0]);
        free(found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_empty_board_but_two_has_one),
        cmocka_unit_test(the_seed_alone_decides),
        cmocka_unit_test(small_boards_are_decided_rightly),
        cmocka_unit_test(planted_solutions_are_found),
        cmocka_unit_test(a_nearly_blocked_line_is_noticed),
        cmocka_unit_test(a_blocked_corner_can_leave_too_few_columns),
        cmocka_unit_test(a_stalled_search_gives_no_answer),
        cmocka_unit_test(unique_gives_a_least_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
