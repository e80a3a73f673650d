#include "support/testing.h"

#include <stdlib.h>

#include "backtrack_trace.h"

static void expect_step(nq_trace *trace, nq_trace_action action, uint32_t row, const int *columns) {
    assert_true(nq_trace_next(trace));
    assert_true(nq_trace_is_valid(trace));
    assert_int_equal(trace->action, action);
    assert_int_equal(trace->row, row);
    for (uint32_t above = 0; above <= row; above++)
        assert_int_equal(trace->columns[above], columns[above]);
}

// The textbook recursion, which the trace must follow. Returns the number of steps.
static size_t backtrack(nq_trace *trace, int row, int *columns) {
    if (row == (int)trace->n) {
        expect_step(trace, NQ_SOLUTION, row - 1, columns);
        return 1;
    }
    size_t steps = 0;
    for (columns[row] = 0; columns[row] < (int)trace->n; columns[row]++, steps++) {
        bool safe = true;
        for (int above = 0; above < row; above++)
            safe &=
                columns[above] != columns[row] && abs(columns[above] - columns[row]) != row - above;
        expect_step(trace, safe ? NQ_PLACE : NQ_REJECT, row, columns);
        if (safe) {
            steps += backtrack(trace, row + 1, columns) + 1;
            expect_step(trace, NQ_REMOVE, row, columns);
        }
    }
    return steps;
}

static void follows_the_recursion(void **state) {
    for (uint32_t n = 1; n <= 8; n++) {
        nq_trace trace = {.n = n};
        backtrack(&trace, 0, (int[NQ_MAX_TRACE_N]){0});
        assert_false(nq_trace_next(&trace));
        assert_false(nq_trace_next(&trace));
        assert_int_equal(trace.action, NQ_REMOVE);
        assert_int_equal(trace.columns[0], n - 1);
    }
}

static void tries_876_squares_for_eight_queens(void **state) {
    nq_trace trace = {.n = 8};
    int tried = 0;
    while (nq_trace_next(&trace) && trace.action != NQ_SOLUTION)
        tried += trace.action != NQ_REMOVE;
    assert_int_equal(tried, 876);
}

// Every real step is valid, so equal numbers mean that nothing else is.
static void accepts_only_real_steps(void **state) {
    enum { N = 4, VALUES = N + 1 };
    size_t valid = 0;
    for (uint32_t row = 0, codes = VALUES; row <= N; row++, codes *= VALUES)
        for (uint32_t code = 0; code < codes; code++)
            for (int action = 0; action <= NQ_SOLUTION + 1; action++) {
                nq_trace trace = {.n = N, .started = true, .action = action, .row = row};
                for (uint32_t i = 0, rest = code; i <= row; i++, rest /= VALUES)
                    trace.columns[i] = rest % VALUES;
                valid += nq_trace_is_valid(&trace);
            }
    assert_int_equal(valid, backtrack(&(nq_trace){.n = N}, 0, (int[N]){0}));
    assert_false(nq_trace_is_valid(&(nq_trace){.n = 0}));
    assert_false(nq_trace_is_valid(&(nq_trace){.n = NQ_MAX_TRACE_N + 1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_recursion),
        cmocka_unit_test(tries_876_squares_for_eight_queens),
        cmocka_unit_test(accepts_only_real_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
