// Holds the plain colour split to the published counts, and the fast counter to it, split by split.
#include "count/plan/units.h"
#include "count/reference.h"
#include "support/published.h"
#include "support/testing.h"

enum { LAST_N = 13 };

// Adds up the units of each split, by its number of white queens.
static void count_splits(unsigned n, uint64_t solutions[LAST_N + 1]) {
    nq_plan plan;
    nq_plan_init(&plan, n, NULL, false, NULL);
    nq_unit_counter *counter;
    assert_int_equal(nq_unit_counter_open(&plan, NQ_KERNEL_AUTO, &counter), NQ_OK);
    for (uint32_t unit = 0; unit < plan.unit_count; unit++) {
        assert_int_equal(nq_unit_start(counter, unit), NQ_OK);
        nq_unit_progress progress = nq_unit_run(counter, UINT32_MAX);
        assert_true(progress.finished);
        nq_box box;
        const nq_split *split = nq_plan_box(&plan, unit, &box);
        unsigned white = split->size[NQ_EVEN] + split->size[NQ_ODD];
        // On an even board, an unequal split also stands for its mirror image.
        unsigned mirrored = split->symmetry == NQ_EVEN_BOARD ? n - white : white;
        solutions[white] += progress.sum.low;
        solutions[mirrored] += progress.sum.low;
    }
    nq_unit_counter_close(counter);
}

static void every_split_agrees(void **state) {
    (void)state;
    for (unsigned n = 1; n <= LAST_N; n++) {
        uint64_t fast[LAST_N + 1] = {0}, total = 0;
        count_splits(n, fast);
        for (unsigned white = 0; white <= n; white++) {
            uint64_t plain = nq_reference_split(n, white);
            assert_int_equal(fast[white], plain * 2 * NQ_WEIGHT_SCALE);
            total += plain;
        }
        assert_int_equal(total, ALL_SOLUTIONS[n]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_split_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
