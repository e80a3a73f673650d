// Counting the ways to place k queens.
#include "harness.h"
#include "search/counting/parallel_count.h"

enum { MAX_N = NQ_MAX_K_N };

static uint64_t count_with(nq_query query, uint32_t k, unsigned steps) {
    query.has_k = true;
    query.k = k;
    answer result = run_task(&query, steps, 0);
    assert_int_equal(result.status, NQ_OK);
    assert_true(result.progress.count_known);
    assert_int_equal(result.progress.count.high, 0);
    return result.progress.count.low;
}

// OEIS A348129 (OEIS Foundation, CC BY-SA 4.0).
static void counts_equal_the_published_ones(void **state) {
    static const uint64_t published[][9] = {
        {1, 1},
        {1, 4, 0},
        {1, 9, 8, 0},
        {1, 16, 44, 24, 2},
        {1, 25, 140, 204, 82, 10},
        {1, 36, 340, 1024, 982, 248, 4},
        {1, 49, 700, 3628, 7002, 4618, 832, 40},
        {1, 64, 1288, 10320, 34568, 46736, 22708, 3192, 92},
    };
    for (uint32_t n = 1; n <= 8; n++)
        for (uint32_t k = 0; k <= n; k++)
            assert_int_equal(count_with((nq_query){.n = n}, k, 1 + k % 2 * 999),
                             published[n - 1][k]);
}

// The closed forms for two queens (Lucas) and three (Landau).
static void large_boards_follow_the_formulas(void **state) {
    for (int64_t n = 3; n <= MAX_N; n += n < 60 ? 7 : 1) {
        int64_t even = n * (n - 2) * (n - 2) * (((2 * n - 12) * n + 23) * n - 10) / 12;
        int64_t odd = (n - 1) * (n - 3) * ((((2 * n - 12) * n + 25) * n - 14) * n + 1) / 12;
        nq_query empty = {.n = (uint32_t)n};
        assert_int_equal(count_with(empty, 1, 1000), n * n);
        assert_int_equal(count_with(empty, 2, 1000), n * (n - 1) * (n - 2) * (3 * n - 1) / 6);
        assert_int_equal(count_with(empty, 3, 1000), n % 2 ? odd : even);
    }
}

typedef struct {
    nq_square free[MAX_N * MAX_N], queens[MAX_N];
    size_t free_count;
    uint64_t ways[MAX_N + 1]; // by the number of queens
} naive_count;

static bool is_safe(const nq_square *queens, size_t count, nq_square square) {
    for (size_t i = 0; i < count; i++)
        if (squares_attack(queens[i], square))
            return false;
    return true;
}

static void add_queens(naive_count *self, size_t placed, size_t first_square) {
    self->ways[placed]++;
    for (size_t i = first_square; i < self->free_count; i++)
        if (is_safe(self->queens, placed, self->free[i])) {
            self->queens[placed] = self->free[i];
            add_queens(self, placed + 1, i + 1);
        }
}

static void assert_every_k_is_naive(const nq_query *query, unsigned steps) {
    naive_count naive = {0};
    for (size_t i = 0; i < query->queen_count; i++)
        naive.queens[i] = query->queens[i];
    for (uint32_t i = 0; i < query->n * query->n; i++) {
        nq_square square = {i / query->n, i % query->n};
        if (is_safe(query->queens, query->queen_count, square) &&
            !naive_is_blocked(query, square.row, square.column))
            naive.free[naive.free_count++] = square;
    }
    add_queens(&naive, query->queen_count, 0);
    for (uint32_t k = 0; k <= query->n; k++)
        assert_int_equal(count_with(*query, k, steps), naive.ways[k]);
}

static void constrained_counts_equal_a_naive_search(void **state) {
    uint64_t random = 1;
    for (unsigned trial = 0; trial < 120; trial++) {
        nq_query query = random_problem(&random, 1 + trial % 8);
        assert_every_k_is_naive(&query, 1 + trial % 3 * 20);
        free_problem(&query);
    }
    for (uint32_t n = 61; n <= MAX_N; n++) {
        uint32_t *solution = staircase(n);
        nq_query query = planted_problem(&random, n, solution, 10, 10);
        assert_every_k_is_naive(&query, 1);
        free_problem(&query);
        free(solution);
    }
}

// Such a board has no solution, and the other searches dismiss it at once.
static void a_blocked_row_only_rules_out_n_queens(void **state) {
    const nq_square row[] = {{2, 0}, {2, 1}, {2, 2}, {2, 3}, {2, 4}, {2, 5}};
    assert_every_k_is_naive(&(nq_query){.n = 6, .blocked = row, .blocked_count = 6}, 1000);
}

static void n_queens_go_to_the_fast_counter(void **state) {
    assert_int_equal(count_with((nq_query){.n = 16}, 16, 1000), 14772512);
}

// No real search gets past 64 bits within a test, so this one finds 2^63 in each of its five runs.
typedef struct {
    nq_count_piece piece;
    unsigned runs;
} huge_search;

static nq_outcome run_huge(nq_count_piece *piece, nq_nanos *time_left) {
    piece->found += (nq_wide)1 << 63;
    return ++((huge_search *)piece)->runs == 5 ? NQ_ENDED : NQ_PAUSED;
}

static bool never_splits(const nq_count_piece *piece) {
    return false;
}

static void sums_carry_past_64_bits(void **state) {
    const nq_count_piece_type type = {.run = run_huge, .can_split = never_splits};
    nq_task *task;
    assert_non_null(nq_parallel_count_open(&type, sizeof(huge_search), NULL, &task));
    nq_count count = run_open_task(task, 1, 1, 0).progress.count;
    assert_int_equal(count.high, 2);
    assert_int_equal(count.low, UINT64_C(1) << 63);
}

static void estimates_are_near_the_work(void **state) {
    const uint32_t cases[][2] = {{10, 6}, {11, 10}, {20, 4}, {64, 3}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        nq_query query = {.n = cases[i][0], .has_k = true, .k = cases[i][1]};
        answer whole = solve(&query);
        double steps = whole.progress.steps_done;
        double ratio = run_task(&query, 100, steps / 4).progress.steps_total / steps;
        assert_true(ratio > 0.5 && ratio < 2);
        assert_true(whole.longest_run < 1100);
    }
    const double hour = 3600e6;
    for (uint32_t k = 6; k < MAX_N; k += 19) {
        answer begun = run_task(&(nq_query){.n = MAX_N, .has_k = true, .k = k}, 1000, 10000);
        assert_true(begun.progress.steps_total > hour);
        assert_false(begun.progress.count_known);
    }
}

static void k_without_meaning_is_refused(void **state) {
    const nq_query queries[] = {
        {.n = 8, .has_k = true, .k = 9},
        {.n = 65, .has_k = true, .k = 2},
        {.n = 8, .has_k = true, .k = 8, .unique = true},
        {.n = 8, .has_k = true, .k = 2, .goal = NQ_LIST},
        {.n = 8, .has_k = true, .k = 2, .algorithm = NQ_BACKTRACK_1D},
        {.n = 8, .k = 2},
    };
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++)
        assert_int_equal(solve(&queries[i]).status, NQ_INVALID);
}

static nq_status count_four_queens(const nq_budget *budget) {
    return run_task(&(nq_query){.n = 7, .has_k = true, .k = 4, .budget = budget}, 2, 0).status;
}

static void a_refused_allocation_fails_cleanly(void **state) {
    assert_each_refusal_is_clean(count_four_queens);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_equal_the_published_ones),
        cmocka_unit_test(large_boards_follow_the_formulas),
        cmocka_unit_test(constrained_counts_equal_a_naive_search),
        cmocka_unit_test(a_blocked_row_only_rules_out_n_queens),
        cmocka_unit_test(n_queens_go_to_the_fast_counter),
        cmocka_unit_test(sums_carry_past_64_bits),
        cmocka_unit_test(estimates_are_near_the_work),
        cmocka_unit_test(k_without_meaning_is_refused),
        cmocka_unit_test(a_refused_allocation_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
