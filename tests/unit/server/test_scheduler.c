#include "support/testing.h"

#include "pool/scheduler.h"

// Serves 1,000 pieces of a millisecond, and counts each entry's.
static void serve(scheduler *queue, const scheduler_entry *entries, unsigned *served) {
    for (int piece = 0; piece < 1000; piece++) {
        scheduler_choice next = scheduler_pick(queue);
        served[next.entry - entries]++;
        scheduler_charge(queue, next.turn, 0.001);
    }
}

static void the_least_served_short_work_is_first(void **state) {
    scheduler_entry entries[] = {{.arrived_at = 1, .cpu_s = 5},
                                 {.arrived_at = 2, .cpu_s = 0.05},
                                 {.arrived_at = 3},
                                 {.background = true}};
    scheduler queue = {0};
    for (int i = 0; i < 4; i++)
        scheduler_add(&queue, &entries[i]);
    const int order[] = {2, 1, 0, 3};
    for (int i = 0; i < 4; i++) {
        assert_ptr_equal(scheduler_pick(&queue).entry, &entries[order[i]]);
        entries[order[i]].has_no_piece = true;
    }
    assert_null(scheduler_pick(&queue).entry);
}

static void long_work_goes_mostly_in_order_of_arrival(void **state) {
    scheduler_entry entries[] = {{.arrived_at = 2, .cpu_s = 1},
                                 {.arrived_at = 1, .cpu_s = 9},
                                 {.arrived_at = 1.5, .cpu_s = 5}};
    scheduler queue = {0};
    for (int i = 0; i < 3; i++)
        scheduler_add(&queue, &entries[i]);
    unsigned served[3] = {0};
    serve(&queue, entries, served);
    assert_in_range(served[1], 660, 673);
    assert_int_equal(served[0], 1000 - served[1]);
    scheduler_remove(&queue, &entries[1]);
    serve(&queue, entries, served);
    assert_in_range(served[2], 660, 673);
}

static void nothing_starves_and_idle_time_is_not_saved_up(void **state) {
    scheduler_entry entries[] = {
        {.arrived_at = 2}, {.arrived_at = 1, .cpu_s = 9}, {.background = true}};
    scheduler queue = {0};
    scheduler_charge(&queue, TURN_SHORT, 3600);
    for (int i = 0; i < 3; i++)
        scheduler_add(&queue, &entries[i]);
    unsigned served[3] = {0};
    serve(&queue, entries, served);
    assert_in_range(served[1], 175, 185);
    assert_in_range(served[2], 95, 105);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_served_short_work_is_first),
        cmocka_unit_test(long_work_goes_mostly_in_order_of_arrival),
        cmocka_unit_test(nothing_starves_and_idle_time_is_not_saved_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
