#include "support/testing.h"

#include "pool/scheduler.h"

// Serves 1,000 pieces of a millisecond, and counts each ticket's.
static void serve(schedule *line, const ticket *tickets, unsigned *served) {
    for (int piece = 0; piece < 1000; piece++) {
        pick next = schedule_pick(line);
        served[next.ticket - tickets]++;
        schedule_charge(line, next.grounds, 0.001);
    }
}

static void the_least_served_fresh_work_is_first(void **state) {
    ticket tickets[] = {{.arrived_at = 1, .cpu_s = 5},
                        {.arrived_at = 2, .cpu_s = 0.05},
                        {.arrived_at = 3},
                        {.background = true}};
    schedule line = {0};
    for (int i = 0; i < 4; i++)
        schedule_add(&line, &tickets[i]);
    const int order[] = {2, 1, 0, 3};
    for (int i = 0; i < 4; i++) {
        assert_ptr_equal(schedule_pick(&line).ticket, &tickets[order[i]]);
        tickets[order[i]].waiting = true;
    }
    assert_null(schedule_pick(&line).ticket);
}

static void heavy_work_goes_mostly_in_order_of_arrival(void **state) {
    ticket tickets[] = {{.arrived_at = 2, .cpu_s = 1},
                        {.arrived_at = 1, .cpu_s = 9},
                        {.arrived_at = 1.5, .cpu_s = 5}};
    schedule line = {0};
    for (int i = 0; i < 3; i++)
        schedule_add(&line, &tickets[i]);
    unsigned served[3] = {0};
    serve(&line, tickets, served);
    assert_in_range(served[1], 660, 673);
    assert_int_equal(served[0], 1000 - served[1]);
    schedule_remove(&line, &tickets[1]);
    serve(&line, tickets, served);
    assert_in_range(served[2], 660, 673);
}

static void nothing_starves_and_idle_time_is_not_saved_up(void **state) {
    ticket tickets[] = {{.arrived_at = 2}, {.arrived_at = 1, .cpu_s = 9}, {.background = true}};
    schedule line = {0};
    schedule_charge(&line, RANK_FRESH, 3600);
    for (int i = 0; i < 3; i++)
        schedule_add(&line, &tickets[i]);
    unsigned served[3] = {0};
    serve(&line, tickets, served);
    assert_in_range(served[1], 175, 185);
    assert_in_range(served[2], 95, 105);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_served_fresh_work_is_first),
        cmocka_unit_test(heavy_work_goes_mostly_in_order_of_arrival),
        cmocka_unit_test(nothing_starves_and_idle_time_is_not_saved_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
