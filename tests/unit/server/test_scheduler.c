// The scheduler on one simulated thread, with a simulated clock.
#include <math.h>

#include "support/testing.h"

#include "pool/scheduler.h"
#include "random.h"

static const double PIECE_S = 0.001;

// Serves 1,000 pieces, and counts each entry's. Short work stays short.
static void serve(scheduler *queue, const scheduler_entry *entries, unsigned *served) {
    for (int piece = 0; piece < 1000; piece++) {
        scheduler_choice next = scheduler_pick(queue);
        served[next.entry - entries]++;
        scheduler_charge(queue, next, PIECE_S);
        next.entry->cpu_s -= PIECE_S;
    }
}

static void a_new_arrival_is_first_and_background_work_last(void **state) {
    scheduler_entry entries[] = {
        {.arrived_at = 2}, {.arrived_at = 3}, {.arrived_at = 1, .cpu_s = 5}, {.background = true}};
    scheduler queue = {0};
    scheduler_add(&queue, &entries[0]);
    scheduler_charge(&queue, scheduler_pick(&queue), 0.05);
    queue.owed_to_long_s = queue.owed_to_background_s = 0;
    for (int i = 1; i < 4; i++)
        scheduler_add(&queue, &entries[i]);
    const int order[] = {1, 0, 2, 3};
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
    unsigned served[3] = {0}, later[3] = {0};
    serve(&queue, entries, served);
    assert_in_range(served[1], 660, 673);
    assert_in_range(served[0], 160, 173);
    scheduler_remove(&queue, &entries[1]);
    serve(&queue, entries, later);
    assert_in_range(later[2], 660, 673);
}

static void nothing_starves_and_idle_time_is_not_saved_up(void **state) {
    scheduler_entry entries[] = {
        {.arrived_at = 2}, {.arrived_at = 1, .cpu_s = 9}, {.background = true}};
    scheduler queue = {0};
    scheduler_add(&queue, &entries[0]);
    scheduler_charge(&queue, scheduler_pick(&queue), 3600);
    entries[0].cpu_s = 0;
    for (int i = 1; i < 3; i++)
        scheduler_add(&queue, &entries[i]);
    unsigned served[3] = {0};
    serve(&queue, entries, served);
    assert_in_range(served[1], 175, 185);
    assert_in_range(served[2], 95, 105);
}

// A client that sends its next request as soon as the last is answered.
typedef struct {
    scheduler_entry entry;
    unsigned most_pieces; // of a request, which has between half of this and all of it
    double piece_s;
    unsigned pieces, pieces_left, answered;
    double longest_wait_s;
} client;

enum { MAX_CLIENTS = 64 };

typedef struct {
    scheduler queue;
    client clients[MAX_CLIENTS];
    unsigned count, long_count;
    uint64_t random;
    double now;
} simulation;

static void send_request(simulation *self, client *from) {
    from->pieces = from->most_pieces - nq_random_below(&self->random, from->most_pieces / 2 + 1);
    from->pieces_left = from->pieces;
    from->entry = (scheduler_entry){.arrived_at = self->now};
    scheduler_add(&self->queue, &from->entry);
}

static client *add_clients(simulation *self, unsigned count, unsigned most_pieces, double piece_s) {
    client *first = &self->clients[self->count];
    for (client *each = first; each < first + count; each++) {
        *each = (client){.most_pieces = most_pieces, .piece_s = piece_s};
        send_request(self, each);
    }
    self->count += count;
    self->long_count += most_pieces * piece_s >= 0.1 ? count : 0;
    return first;
}

// What docs/architecture.md promises: half of an equal share of its class's time, give or take two
// pieces of each rival.
static double longest_allowed_s(const simulation *self, double cpu_s) {
    const double short_share = 0.9 * 0.8, least_served_share = 0.9 * 0.2 / 3;
    double allowed_s = 2 * self->count * (fmin(cpu_s, 0.1) + PIECE_S) / short_share;
    if (cpu_s > 0.1)
        allowed_s += 2 * self->long_count * (cpu_s - 0.1 + PIECE_S) / least_served_share;
    return allowed_s;
}

static void check_wait(const simulation *self, client *waiting) {
    double wait_s = self->now - waiting->entry.arrived_at;
    double cpu_s = waiting->pieces * waiting->piece_s;
    if (wait_s > longest_allowed_s(self, cpu_s))
        fail_msg("a request for %g s of CPU has waited %g s", cpu_s, wait_s);
    waiting->longest_wait_s = fmax(waiting->longest_wait_s, wait_s);
}

static void simulate(simulation *self, double seconds) {
    scheduler_entry job = {.background = true};
    scheduler_add(&self->queue, &job);
    for (double end = self->now + seconds; self->now < end;) {
        scheduler_choice next = scheduler_pick(&self->queue);
        client *served = next.entry == &job ? NULL : (client *)next.entry;
        double piece_s = served ? served->piece_s : PIECE_S;
        self->now += piece_s;
        scheduler_charge(&self->queue, next, piece_s);
        if (served && --served->pieces_left == 0) {
            check_wait(self, served);
            served->answered++;
            scheduler_remove(&self->queue, &served->entry);
            send_request(self, served);
        }
    }
    for (unsigned i = 0; i < self->count; i++)
        check_wait(self, &self->clients[i]);
    assert_true(job.cpu_s > 0.09 * seconds);
    scheduler_remove(&self->queue, &job);
}

static void a_flow_of_new_arrivals_does_not_starve_a_cheap_request(void **state) {
    simulation flood = {0};
    add_clients(&flood, 32, 1, PIECE_S);
    const client *cheap = add_clients(&flood, 1, 20, 20e-6);
    simulate(&flood, 5);
    assert_true(cheap->longest_wait_s < 0.1);
}

static void a_flow_of_long_requests_does_not_starve_an_earlier_one(void **state) {
    simulation flood = {0};
    add_clients(&flood, 1, 1000000, PIECE_S); // the oldest, to the end
    const client *medium = add_clients(&flood, 1, 600, PIECE_S);
    add_clients(&flood, 8, 220, PIECE_S);
    simulate(&flood, 200);
    assert_true(medium->answered > 0);
}

static void a_cheap_request_passes_many_that_are_under_way(void **state) {
    simulation busy = {0};
    add_clients(&busy, 60, 1000000, PIECE_S);
    simulate(&busy, 1);
    client *cheap = add_clients(&busy, 1, 10, 20e-6);
    simulate(&busy, 0.2);
    assert_true(cheap->longest_wait_s < 5 * PIECE_S);
}

static void every_request_of_a_mixed_load_has_a_bounded_wait(void **state) {
    static const unsigned sizes[] = {1, 1, 3, 20, 90, 220, 1000, 1000000};
    static const double pieces_s[] = {0.0001, 0.0005, 0.001, 0.001};
    for (uint64_t seed = 1; seed <= 30; seed++) {
        simulation mixed = {.random = seed};
        for (int kind = 0; kind < 5; kind++) {
            unsigned count = 1 + nq_random_below(&mixed.random, MAX_CLIENTS / 5);
            unsigned size = sizes[nq_random_below(&mixed.random, 8)];
            add_clients(&mixed, count, size, pieces_s[nq_random_below(&mixed.random, 4)]);
        }
        simulate(&mixed, 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_arrival_is_first_and_background_work_last),
        cmocka_unit_test(long_work_goes_mostly_in_order_of_arrival),
        cmocka_unit_test(nothing_starves_and_idle_time_is_not_saved_up),
        cmocka_unit_test(a_flow_of_new_arrivals_does_not_starve_a_cheap_request),
        cmocka_unit_test(a_flow_of_long_requests_does_not_starve_an_earlier_one),
        cmocka_unit_test(a_cheap_request_passes_many_that_are_under_way),
        cmocka_unit_test(every_request_of_a_mixed_load_has_a_bounded_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
