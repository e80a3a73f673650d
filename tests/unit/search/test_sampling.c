// Random solutions and estimates as tasks. test_sampling_statistics.c tests their distributions.
#include "harness.h"

#include <math.h>

enum { STEP_LIMIT = 3000000 }; // far more than any of these needs

// Checks that all the draws come, and are solutions.
static nq_progress draw(nq_query query, uint64_t limit) {
    query.goal = NQ_RANDOM;
    query.limit = limit;
    answer result = run_task(&query, 1000, STEP_LIMIT);
    assert_int_equal(result.status, NQ_OK);
    assert_int_equal(result.solutions.count, limit ? limit : 1);
    for (size_t i = 0; i < result.solutions.count; i++)
        assert_true(naive_is_solution(&query, result.solutions.columns + i * query.n));
    assert_true(result.longest_run < 5000);
    free(result.solutions.columns);
    return result.progress;
}

static void assert_proved_impossible(nq_query query) {
    query.goal = NQ_RANDOM;
    answer result = run_task(&query, 1000, STEP_LIMIT);
    assert_int_equal(result.solutions.count, 0);
    assert_true(result.progress.count_known);
    assert_int_equal(result.progress.count.low, 0);
}

static nq_estimate estimate(nq_query query, uint64_t samples) {
    nq_estimate result;
    query.samples = samples;
    assert_int_equal(nq_estimate_solutions(&query, &result), NQ_OK);
    return result;
}

static void small_boards_are_drawn_exactly_and_large_ones_not(void **state) {
    for (uint32_t n = 1; n <= 12; n++)
        if (n == 2 || n == 3)
            assert_proved_impossible((nq_query){.n = n});
        else
            assert_true(draw((nq_query){.n = n}, n % 2 ? 0 : 600).uniform);
    const uint32_t sizes[] = {14, 33, 64, 65};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        assert_false(draw((nq_query){.n = sizes[i]}, 1).uniform);
}

static void constrained_boards_agree_with_the_naive_solver(void **state) {
    uint64_t random = 1;
    for (int trial = 0; trial < 200; trial++) {
        nq_query query = random_problem(&random, 1 + random_below(&random, 9));
        solution_list all = naive_solutions(&query);
        nq_estimate guess = estimate(query, 200);
        if (all.count) {
            assert_int_equal(draw(query, 3).count.low, all.count);
            double ratio = pow(10, guess.log10) / (double)all.count;
            assert_true(guess.hits && fabs(ratio - 1) <= 5 * guess.relative_error + 1e-9);
        } else {
            assert_proved_impossible(query);
            assert_int_equal(guess.hits, 0);
        }
        free(all.columns);
        free_problem(&query);
    }
}

static void boards_with_many_given_queens_or_blocked_squares(void **state) {
    const struct {
        uint32_t n, open_rows, blocked_percent;
        bool uniform;
    } boards[] = {{20, 0, 0, true},
                  {36, 36, 82, true},
                  {20000, 14, 0, true},
                  {80, 80, 30, false},
                  {20000, 70, 0, false}};
    uint64_t random = 2;
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        answer one = solve(&(nq_query){.n = boards[i].n, .goal = NQ_ONE});
        nq_query query = planted_problem(&random, boards[i].n, one.solutions.columns,
                                         boards[i].open_rows, boards[i].blocked_percent);
        assert_int_equal(draw(query, 1).uniform, boards[i].uniform);
        free_problem(&query);
        free(one.solutions.columns);
    }
}

static void rows_that_lack_columns_are_proved_impossible(void **state) {
    for (uint32_t n = 40; n <= 100; n += 60) {
        nq_square blocked[200];
        nq_query query = {.n = n, .blocked = blocked};
        for (uint32_t i = 2; i < 2 * n; i++)
            blocked[query.blocked_count++] = (nq_square){i % 2, i / 2};
        assert_proved_impossible(query);
        assert_int_equal(estimate(query, 10).hits, 0);
    }
}

static void the_forecast_comes_early_and_is_near_the_work(void **state) {
    const nq_query queries[] = {{.n = 16, .goal = NQ_RANDOM, .limit = 60},
                                {.n = 40, .goal = NQ_ESTIMATE, .samples = 600}};
    for (size_t i = 0; i < 2; i++) {
        answer start = run_task(&queries[i], 1000, 10000), whole = solve(&queries[i]);
        assert_true(whole.progress.steps_done > 30000);
        assert_float_equal(start.progress.steps_total / whole.progress.steps_done, 1, 0.2);
        free(start.solutions.columns);
        free(whole.solutions.columns);
    }
}

static bool ignore(void *context, const uint32_t *columns, uint32_t n) {
    return true;
}

static nq_status draw_exactly(const nq_budget *budget) {
    return nq_visit_solutions(&(nq_query){.n = 6, .goal = NQ_RANDOM, .budget = budget}, ignore,
                              NULL);
}

static nq_status draw_by_chain(const nq_budget *budget) {
    return nq_visit_solutions(&(nq_query){.n = 14, .goal = NQ_RANDOM, .budget = budget}, ignore,
                              NULL);
}

static nq_status estimate_on_budget(const nq_budget *budget) {
    return nq_estimate_solutions(&(nq_query){.n = 14, .samples = 5, .budget = budget},
                                 &(nq_estimate){0});
}

static void a_refused_allocation_fails_cleanly(void **state) {
    assert_each_refusal_is_clean(draw_exactly);
    assert_each_refusal_is_clean(draw_by_chain);
    assert_each_refusal_is_clean(estimate_on_budget);
}

static void only_a_board_that_needs_no_choice_has_no_error(void **state) {
    nq_estimate exact = estimate((nq_query){.n = 6}, 0), single = estimate((nq_query){.n = 20}, 1);
    assert_float_equal(pow(10, exact.log10), 4, 1e-6);
    assert_true(exact.reliable && exact.relative_error == 0);
    assert_true(!single.reliable && single.relative_error == 1);
}

static void an_estimate_is_written_with_the_digits_that_it_warrants(void **state) {
    const struct {
        double log10, relative_error;
        const char *text;
    } table[] = {
        {117 + log10(2.3921), 0.02, "2.39e117"},
        {17 + log10(2.34908), 0.003, "2.349e17"},
        {2158.0001, 0.5, "1.00e2158"},
        {log10(9.9996e20), 0.02, "1.00e21"},
        {log10(91.7), 0.004, "92"},
        {log10(14200), 0, "14200"},
        {log10(0.25), 1, "2.50e-1"},
        {0, 0, "1"},
    };
    char text[NQ_ESTIMATE_TEXT_SIZE];
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        nq_estimate value = {
            .log10 = table[i].log10, .relative_error = table[i].relative_error, .hits = 1};
        assert_string_equal(nq_estimate_text(&value, text), table[i].text);
    }
    assert_string_equal(nq_estimate_text(&(nq_estimate){.samples = 9}, text), "0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_are_drawn_exactly_and_large_ones_not),
        cmocka_unit_test(constrained_boards_agree_with_the_naive_solver),
        cmocka_unit_test(boards_with_many_given_queens_or_blocked_squares),
        cmocka_unit_test(rows_that_lack_columns_are_proved_impossible),
        cmocka_unit_test(the_forecast_comes_early_and_is_near_the_work),
        cmocka_unit_test(a_refused_allocation_fails_cleanly),
        cmocka_unit_test(only_a_board_that_needs_no_choice_has_no_error),
        cmocka_unit_test(an_estimate_is_written_with_the_digits_that_it_warrants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
