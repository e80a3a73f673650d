// Stored jobs and remote workers depend on the values pinned here. If one of them changes, the plan
// needs a new version, and the old one must keep running.
#include "count/plan/units.h"
#include "count/tuning.h"
#include "support/published.h"
#include "support/testing.h"

#include <stdlib.h>

static nq_plan *open_plan(uint32_t n, bool unique) {
    nq_plan *plan;
    assert_int_equal(nq_plan_open(1, n, unique, NULL, &plan), NQ_OK);
    return plan;
}

static nq_count unit_sum(nq_unit_counter *counter, uint32_t unit) {
    assert_int_equal(nq_unit_start(counter, unit), NQ_OK);
    nq_unit_progress progress;
    do {
        progress = nq_unit_run(counter, 500);
        assert_int_equal(progress.status, NQ_OK);
    } while (!progress.finished);
    return progress.sum;
}

static void unit_sums_are_pinned_on_every_kernel(void **state) {
    (void)state;
    static const struct {
        uint32_t n, unit;
        uint64_t sum;
    } pins[] = {{8, 0, 276},        {8, 1, 0},           {8, 2, 12},       {15, 2, 4152696},
                {16, 1, 19834902},  {16, 3, 250092},     {16, 5, 456},     {17, 1, 39576},
                {17, 7, 29763078},  {17, 14, 25224},     {18, 0, 2593020}, {18, 7, 9707604},
                {19, 3, 32076330},  {19, 10, 195452712}, {20, 0, 5352618}, {20, 21, 3321384},
                {21, 10, 126843252}};
    for (nq_kernel kernel = NQ_KERNEL_PORTABLE; kernel <= NQ_KERNEL_AVX512; kernel++)
        for (size_t i = 0; i < sizeof pins / sizeof *pins && nq_kernel_available(kernel); i++) {
            if (SANITIZED && pins[i].n > 18)
                continue;
            nq_plan *plan = open_plan(pins[i].n, true);
            nq_unit_counter *counter;
            assert_int_equal(nq_unit_counter_open(plan, kernel, &counter), NQ_OK);
            assert_int_equal(unit_sum(counter, pins[i].unit).low, pins[i].sum);
            nq_unit_counter_close(counter);
            nq_plan_close(plan);
        }
}

static uint32_t mix(uint32_t digest, uint32_t value) {
    return (digest ^ value) * 16777619U;
}

// Of each unit's rectangle, and of the order of the sets: together they decide every sum.
static uint32_t digest_of(const nq_plan *plan) {
    static nq_ranked_set sets[6435];
    uint32_t digest = 1;
    for (uint32_t unit = 0; unit < plan->box_count; unit++) {
        nq_box box;
        digest = mix(digest, nq_plan_box(plan, unit, &box)->size[NQ_EVEN]);
        for (unsigned i = 0; i < 4; i++)
            digest = mix(mix(digest, box.ranges[i / 2][i % 2].first), box.ranges[i / 2][i % 2].end);
    }
    for (unsigned i = 0; i < plan->split_count; i++)
        for (unsigned parity = 0; parity < 2; parity++) {
            const nq_split *split = &plan->splits[i].split;
            nq_rank_sets(split, &plan->board, NQ_ROWS, parity, sets);
            for (unsigned k = 0; k < split->sets[NQ_ROWS][parity]; k++)
                digest = mix(digest, sets[k].lines[NQ_WHITE]);
        }
    return digest;
}

static void the_numbering_is_pinned_for_every_board(void **state) {
    (void)state;
    static const uint32_t unit_counts[NQ_MAX_COUNT_N] = {
        2, 1,  2,  2,  3,  2,   3,   3,   4,   2,    4,    3,     5,     4,    6,
        7, 15, 13, 32, 74, 214, 218, 773, 875, 2861, 2868, 10328, 10332, 38709};
    uint32_t digest = 1;
    for (uint32_t n = 1; n <= NQ_MAX_COUNT_N; n++) {
        nq_plan *plan = open_plan(n, true);
        assert_int_equal(nq_plan_unit_count(plan), unit_counts[n - 1]);
        assert_in_range(nq_plan_unit_count(plan), 1, NQ_MAX_UNITS);
        digest = mix(digest, digest_of(plan));
        nq_plan_close(plan);
    }
    assert_int_equal(digest, 1666819129U);
}

// Also those that symmetry leaves out, since a tile that is used again may cover some of them.
static uint64_t total_weight(const nq_geometry *board, const nq_split *split) {
    static nq_ranked_set even_sets[70];
    nq_rank_sets(split, board, NQ_COLUMNS, NQ_EVEN, even_sets);
    uint64_t total = 0;
    for (unsigned x = 0; x < nq_x_count(split); x++)
        for (unsigned y = 0; y < split->sets[NQ_ROWS][NQ_ODD]; y++)
            for (unsigned z = 0; z < split->sets[NQ_COLUMNS][NQ_EVEN]; z++)
                for (unsigned w = 0; w < split->sets[NQ_COLUMNS][NQ_ODD]; w++)
                    total += nq_weight(split, even_sets, x, y, z, w);
    return total;
}

static void the_weights_stand_for_every_tuple_once(void **state) {
    (void)state;
    for (uint32_t n = 4; n <= 14; n++) {
        nq_plan plan;
        nq_plan_init(&plan, n, NULL, false, NULL);
        for (unsigned i = 0; i < plan.split_count; i++) {
            const nq_split *split = &plan.splits[i].split;
            uint64_t row_sets = 1, mirrors = split->symmetry == NQ_EVEN_BOARD ? 2 : 1;
            for (unsigned parity = 0; parity < 2; parity++)
                row_sets *= nq_binomial(nq_line_count(n, parity), split->size[parity]);
            assert_int_equal(total_weight(&plan.board, split),
                             NQ_WEIGHT_SCALE * mirrors * row_sets * row_sets);
        }
    }
}

static double factorial(unsigned k) {
    return k ? k * factorial(k - 1) : 1;
}

// A list has at most the permutations of its class, and a cell the pairs of two lists.
static void assert_sums_fit(unsigned n, const nq_split *split, nq_tuning tuning) {
    double most[2] = {1, 1};
    for (unsigned i = 0; i < 4; i++) {
        unsigned colour = i / 2, queens = nq_class_size(split, n, colour, i % 2);
        assert_in_range(queens, 0, tuning.layouts[colour] == NQ_DENSE ? 8 : NQ_MAX_CLASS_SIZE);
        assert_in_range(tuning.tile_sets[colour], 1, NQ_MAX_TILE_SETS);
        most[colour] *= factorial(queens);
    }
    unsigned heavy = split->heavy_colour;
    assert_int_equal(tuning.layouts[!heavy], NQ_DENSE);
    if (tuning.layouts[heavy] == NQ_SPARSE)
        assert_true(NQ_MAX_WEIGHT * most[!heavy] < 0x1p30);
    else
        assert_true(most[heavy] < 0x1p31 && NQ_MAX_TILE_SETS * most[0] * most[1] < 0x1p63);
}

// The bounds on sums and buffers rest on these sizes.
static void no_class_is_too_large_for_its_layout(void **state) {
    (void)state;
    for (uint32_t n = 1; n <= NQ_MAX_COUNT_N; n++)
        for (unsigned blocked = 0; blocked < 2; blocked++) {
            uint32_t allowed[NQ_MAX_COUNT_N];
            for (uint32_t row = 0; row < n; row++)
                allowed[row] = row == 0 && blocked ? ~1U : ~0U;
            nq_plan plan;
            nq_plan_init(&plan, n, allowed, false, NULL);
            for (unsigned i = 0; i < plan.split_count; i++) {
                const nq_split *split = &plan.splits[i].split;
                for (unsigned lanes = 4; lanes <= NQ_MAX_SLOT_LANES; lanes *= 2) {
                    const nq_kernel_code kernel = {.slot_lanes = lanes};
                    assert_sums_fit(n, split, nq_choose_tuning(&plan.board, split, &kernel));
                    assert_sums_fit(n, split, nq_other_tuning(&plan.board, split, &kernel));
                }
            }
        }
}

static void the_order_has_every_unit_once(void **state) {
    (void)state;
    for (uint32_t n = 1; n <= NQ_MAX_COUNT_N; n++) {
        nq_plan *plan = open_plan(n, n % 2);
        uint32_t count = nq_plan_unit_count(plan);
        bool *seen = calloc(count + 1, sizeof *seen);
        assert_non_null(seen);
        for (uint32_t position = 0; position < count; position++) {
            uint32_t unit = nq_plan_unit_at(plan, position);
            assert_true(unit < count && !seen[unit]);
            assert_true(position % 64 || nq_plan_unit_steps(plan, unit) > 0);
            seen[unit] = true;
        }
        free(seen);
        nq_plan_close(plan);
    }
}

static void sums_combine_only_when_they_can_be_right(void **state) {
    (void)state;
    nq_plan *plan = open_plan(15, true);
    nq_unit_counter *counter;
    assert_int_equal(nq_unit_counter_open(plan, NQ_KERNEL_AUTO, &counter), NQ_OK);
    uint32_t units = nq_plan_unit_count(plan);
    nq_count sums[32], count;
    assert_in_range(units, 2, 32);
    for (uint32_t unit = 0; unit < units; unit++) {
        nq_unit_start(counter, units - 1 - unit); // one that is abandoned must leave no trace
        nq_unit_run(counter, 400);
        sums[unit] = unit_sum(counter, unit);
    }
    assert_int_equal(nq_plan_combine(plan, sums, units, &count), NQ_OK);
    assert_int_equal(count.low, UNIQUE_SOLUTIONS[15]);
    assert_int_equal(nq_plan_combine(plan, sums, units - 1, &count), NQ_INVALID);
    sums[0].high = 24;
    assert_int_equal(nq_plan_combine(plan, sums, units, &count), NQ_OK);
    assert_int_equal(count.high, 1);
    sums[0].low += 3;
    assert_int_equal(nq_plan_combine(plan, sums, units, &count), NQ_INTERNAL);
    sums[0].high = sums[1].high = UINT64_MAX;
    assert_int_equal(nq_plan_combine(plan, sums, units, &count), NQ_INTERNAL);
    assert_int_equal(nq_unit_start(counter, units), NQ_INVALID);
    assert_int_equal(nq_unit_run(counter, 1).status, NQ_INVALID);
    nq_unit_counter_close(counter);
    nq_plan_close(plan);
}

static void a_unit_that_follows_another_has_the_same_sum_for_less_work(void **state) {
    (void)state;
    nq_plan *plan;
    nq_unit_counter *counter;
    assert_int_equal(nq_plan_open(1, SANITIZED ? 18 : 19, false, NULL, &plan), NQ_OK);
    assert_int_equal(nq_unit_counter_open(plan, NQ_KERNEL_AUTO, &counter), NQ_OK);
    double steps_alone = 0, steps_following = 0;
    for (uint32_t unit = 0; unit <= nq_plan_unit_count(plan); unit++) {
        if (!nq_plan_unit_follows(plan, unit))
            continue;
        nq_count alone = unit_sum(counter, unit);
        steps_alone += nq_unit_run(counter, 1).steps_done;
        unit_sum(counter, unit - 1);
        assert_int_equal(unit_sum(counter, unit).low, alone.low);
        steps_following += nq_unit_run(counter, 1).steps_done;
    }
    assert_true(steps_following < 0.97 * steps_alone);
    nq_unit_counter_close(counter);
    nq_plan_close(plan);
}

static void unknown_plans_are_refused(void **state) {
    (void)state;
    nq_plan *plan;
    assert_int_equal(nq_plan_open(0, 8, false, NULL, &plan), NQ_INVALID);
    assert_int_equal(nq_plan_open(NQ_PLAN_VERSION + 1, 8, false, NULL, &plan), NQ_INVALID);
    assert_int_equal(nq_plan_open(1, 0, false, NULL, &plan), NQ_INVALID);
    assert_int_equal(nq_plan_open(1, NQ_MAX_COUNT_N + 1, false, NULL, &plan), NQ_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unit_sums_are_pinned_on_every_kernel),
        cmocka_unit_test(the_numbering_is_pinned_for_every_board),
        cmocka_unit_test(the_weights_stand_for_every_tuple_once),
        cmocka_unit_test(no_class_is_too_large_for_its_layout),
        cmocka_unit_test(the_order_has_every_unit_once),
        cmocka_unit_test(sums_combine_only_when_they_can_be_right),
        cmocka_unit_test(a_unit_that_follows_another_has_the_same_sum_for_less_work),
        cmocka_unit_test(unknown_plans_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
