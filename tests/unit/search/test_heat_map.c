// Heat maps, against the solutions themselves.
#include "harness.h"
#include "heat_map.h"

#include <string.h>

static nq_count squares[NQ_MAX_HEAT_MAP_N * NQ_MAX_HEAT_MAP_N];

static answer make_map(const nq_query *query, unsigned steps, double step_limit) {
    nq_task *task;
    memset(squares, 0, sizeof squares);
    nq_status status = nq_heat_map_open(query, squares, &task);
    return status == NQ_OK ? run_open_task(task, query->n, steps, step_limit)
                           : (answer){.status = status};
}

// Takes each of `all` out of the map, which must leave nothing.
static answer assert_map_of(const nq_query *query, unsigned steps, solution_list all) {
    answer result = make_map(query, steps, 0);
    assert_int_equal(result.status, NQ_OK);
    assert_true(result.progress.count_known);
    assert_int_equal(result.progress.count.low, all.count);
    for (size_t i = 0; i < all.count * all.n; i++)
        squares[i % all.n * all.n + all.columns[i]].low--;
    for (uint32_t i = 0; i < all.n * all.n; i++)
        assert_int_equal(squares[i].high | squares[i].low, 0);
    free(all.columns);
    return result;
}

static void small_and_tight_boards_equal_a_naive_search(void **state) {
    for (uint32_t n = 1; n <= 10; n++)
        assert_map_of(&(nq_query){.n = n}, 1000, naive_solutions(&(nq_query){.n = n}));
    uint64_t random = 1;
    for (unsigned trial = 0; trial < 100; trial++) {
        nq_query query = random_problem(&random, 1 + trial % 9);
        assert_map_of(&query, 1 + trial % 3 * 20, naive_solutions(&query));
        free_problem(&query);
    }
    uint32_t *solution = staircase(NQ_MAX_HEAT_MAP_N);
    for (uint32_t open_rows = 0; open_rows <= 18; open_rows += 3) {
        nq_query query = planted_problem(&random, NQ_MAX_HEAT_MAP_N, solution, open_rows, 5);
        assert_map_of(&query, 5, naive_solutions(&query));
        free_problem(&query);
    }
    free(solution);
}

// These boards have one count for each square. Each keeps another set of symmetries.
static void open_boards_equal_their_listing(void **state) {
    const nq_square corner[] = {{0, 0}}, edge[] = {{0, 1}}, mirrored[] = {{1, 2}, {1, 10}},
                    turned[] = {{0, 1}, {1, 12}, {12, 11}, {11, 0}}, centre[] = {{7, 7}};
    const nq_query queries[] = {
        {.n = 12},
        {.n = 13},
        {.n = 13, .blocked = corner, .blocked_count = 1},
        {.n = 13, .blocked = edge, .blocked_count = 1},
        {.n = 13, .blocked = mirrored, .blocked_count = 2},
        {.n = 13, .blocked = turned, .blocked_count = 4},
        {.n = 15, .queens = centre, .queen_count = 1},
    };
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        nq_query listing = queries[i];
        listing.goal = NQ_LIST;
        assert_map_of(&queries[i], 100, solve(&listing).solutions);
    }
}

static void the_estimate_covers_every_square(void **state) {
    double steps = make_map(&(nq_query){.n = 14}, 1000, 0).progress.steps_done;
    double ratio = make_map(&(nq_query){.n = 14}, 1000, steps / 10).progress.steps_total / steps;
    assert_true(ratio > 1 / 3.0 && ratio < 3);

    const double hour = 3600e6;
    for (uint32_t n = 24; n <= NQ_MAX_HEAT_MAP_N; n += 5)
        assert_true(make_map(&(nq_query){.n = n}, 1000, 30000).progress.steps_total > hour);
    assert_int_equal(make_map(&(nq_query){.n = NQ_MAX_HEAT_MAP_N + 1}, 1000, 0).status, NQ_INVALID);
}

static nq_status map_by_cover(const nq_budget *budget) {
    return make_map(&(nq_query){.n = 7, .budget = budget}, 10, 0).status;
}

static nq_status map_by_squares(const nq_budget *budget) {
    return make_map(&(nq_query){.n = 12, .budget = budget}, 1000, 0).status;
}

static void a_refused_allocation_fails_cleanly(void **state) {
    assert_each_refusal_is_clean(map_by_cover);
    assert_each_refusal_is_clean(map_by_squares);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_and_tight_boards_equal_a_naive_search),
        cmocka_unit_test(open_boards_equal_their_listing),
        cmocka_unit_test(the_estimate_covers_every_square),
        cmocka_unit_test(a_refused_allocation_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
