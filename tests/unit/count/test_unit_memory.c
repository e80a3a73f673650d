// A thread that counts may hold 256 MiB up to n = 26, and 512 MiB beyond.
#include "plan.h"
#include "support/testing.h"

typedef struct {
    size_t held, most;
} meter;

static bool reserve(void *context, size_t bytes) {
    meter *memory = context;
    memory->held += bytes;
    memory->most = memory->held > memory->most ? memory->held : memory->most;
    return true;
}

static void release(void *context, size_t bytes) {
    ((meter *)context)->held -= bytes;
}

// The most that a unit holds while it makes its first trees and begins to match.
static size_t most_mib(uint32_t n, uint32_t unit) {
    enum { STEPS = 1500000 };
    meter memory = {0};
    nq_budget budget = {reserve, release, &memory};
    nq_plan *plan;
    nq_unit_counter *counter;
    assert_int_equal(nq_plan_open(1, n, false, &budget, &plan), NQ_OK);
    assert_int_equal(nq_unit_counter_open(plan, NQ_KERNEL_AUTO, &counter), NQ_OK);
    assert_int_equal(nq_unit_start(counter, unit), NQ_OK);
    assert_int_equal(nq_unit_run(counter, STEPS).status, NQ_OK);
    nq_unit_counter_close(counter);
    nq_plan_close(plan);
    return memory.most >> 20;
}

// Each has about the most lanes of its board. Using under half would mean that it no longer does.
static void the_largest_trees_fit(void **state) {
    (void)state;
    static const uint32_t units[][2] = {{25, 2685}, {26, 2413},  {27, 9739},
                                        {28, 7494}, {29, 35057}, {29, 37857}};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        size_t limit = units[i][0] <= 26 ? 256 : 512;
        assert_in_range(most_mib(units[i][0], units[i][1]), limit / 2, limit);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_largest_trees_fit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
