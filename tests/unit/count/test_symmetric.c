#include "support/testing.h"

#include "count/plan/symmetric.h"

static nq_symmetric_search run_unit(uint32_t n, uint32_t unit, unsigned steps) {
    nq_symmetric_search search;
    nq_symmetric_start(&search, n, unit);
    while (!search.finished)
        assert_in_range(nq_symmetric_run(&search, steps), 0, steps);
    return search;
}

static void gives_the_published_counts(void **state) {
    // OEIS A032522 and A033148.
    static const uint64_t half_turn[] = {0,      1,       0,       0,        2,       2,     4,
                                         8,      4,       16,      12,       48,      80,    136,
                                         420,    1240,    3000,    8152,     18104,   44184, 144620,
                                         375664, 1250692, 3581240, 11675080, 34132592};
    static const uint64_t quarter_turn[26] = {[1] = 1, [4] = 2,    2,   [12] = 8,    8,   [16] = 64,
                                              128,     [20] = 480, 704, [24] = 3328, 3264};
    for (uint32_t n = 1; n <= 25; n++) {
        uint64_t half = 0, quarter = 0;
        for (uint32_t unit = 0; unit < nq_symmetric_unit_count(n); unit++) {
            nq_symmetric_search search = run_unit(n, unit, n < 20 ? 1 : 1000);
            half += search.half_turn;
            quarter += search.quarter_turn;
        }
        assert_int_equal(half, half_turn[n]);
        assert_int_equal(quarter, quarter_turn[n]);
    }
}

static void completes_burnsides_sum(void **state) {
    // OEIS A000170 and A002562.
    static const uint64_t boards[][3] = {{1, 1, 1},  {2, 0, 0},   {4, 2, 1},
                                         {5, 10, 2}, {8, 92, 12}, {13, 73712, 9233}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        nq_symmetric_search search = run_unit(boards[i][0], 0, 10);
        assert_int_equal(boards[i][1] + nq_symmetric_sum(&search), 8 * boards[i][2]);
    }
}

static void keeps_the_released_units(void **state) {
    static const uint32_t unit_counts[] = {10, 10, 11, 11, 144, 144, 169, 169, 196, 196};
    for (uint32_t n = 1; n <= NQ_MAX_COUNT_N; n++)
        assert_int_equal(nq_symmetric_unit_count(n), n < 20 ? 1 : unit_counts[n - 20]);

    static const struct {
        uint32_t n, unit;
        uint64_t sum;
    } pins[] = {
        {20, 3, 14568},     {23, 10, 441904},  {24, 29, 79024},
        {27, 100, 3686824}, {28, 47, 3027886}, {29, 190, 47877556},
    };
    for (size_t i = 0; i < sizeof pins / sizeof *pins; i++) {
        nq_symmetric_search search = run_unit(pins[i].n, pins[i].unit, 1000);
        assert_int_equal(nq_symmetric_sum(&search), pins[i].sum);
    }
}

static void estimates_its_work(void **state) {
    for (uint32_t n = 14; n <= 22; n++) {
        unsigned steps = 0;
        for (uint32_t unit = 0; unit < nq_symmetric_unit_count(n); unit++) {
            nq_symmetric_search search;
            nq_symmetric_start(&search, n, unit);
            steps += nq_symmetric_run(&search, UINT32_MAX);
        }
        unsigned estimate = (unsigned)(nq_symmetric_unit_steps(n) * nq_symmetric_unit_count(n));
        assert_in_range(estimate, steps / 2, steps * 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_published_counts),
        cmocka_unit_test(completes_burnsides_sum),
        cmocka_unit_test(keeps_the_released_units),
        cmocka_unit_test(estimates_its_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
