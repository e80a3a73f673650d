// The counter as a task: constraints, many pieces, pauses, estimates and memory.
#include "backtracking.h"
#include "count/count_task.h"
#include "recount.h"
#include "support/published.h"
#include "support/testing.h"

#include <math.h>

static uint64_t finish(nq_task *task) {
    for (nq_piece *piece; nq_take(task, &piece) == NQ_READY; nq_give(task, piece))
        nq_run(piece, 1000);
    nq_progress progress = nq_report(task);
    nq_close(task);
    assert_int_equal(progress.status, NQ_OK);
    assert_true(progress.count_known);
    assert_int_equal(progress.count.high, 0);
    return progress.count.low;
}

static nq_task *open_counter(nq_counter_query query) {
    nq_task *task;
    assert_int_equal(nq_counter_open(&query, &task), NQ_OK);
    return task;
}

static void counts_are_the_published_ones(void **state) {
    (void)state;
    for (uint32_t n = 1; n <= 16; n++) {
        assert_int_equal(finish(open_counter((nq_counter_query){.n = n})), ALL_SOLUTIONS[n]);
        assert_int_equal(finish(open_counter((nq_counter_query){.n = n, .unique = true})),
                         UNIQUE_SOLUTIONS[n]);
    }
}

// Blocks squares at random, and then gives queens that do not attack each other, from the top.
static void constrain(uint32_t *allowed, uint32_t n, uint32_t percent_blocked, uint32_t given,
                      uint64_t *seed) {
    uint32_t used = 0, left = 0, right = 0;
    for (uint32_t row = 0; row < n; row++) {
        allowed[row] = 0;
        for (uint32_t column = 0; column < n; column++)
            allowed[row] |= (uint32_t)(random_below(seed, 100) >= percent_blocked) << column;
        uint32_t queen = 0;
        for (unsigned tries = 0; row < given && !queen && tries < 50; tries++)
            queen = 1U << random_below(seed, n) & ~(used | left | right);
        allowed[row] = queen ? queen : allowed[row];
        used |= queen;
        left = (left | queen) << 1;
        right = (right | queen) >> 1;
    }
}

static void constrained_boards_agree_with_backtracking(void **state) {
    (void)state;
    uint64_t seed = 3;
    unsigned with_solutions = 0;
    for (unsigned round = 0; round < 400; round++) {
        uint32_t n = 1 + round % (round < 370 ? 12 : NQ_MAX_COUNT_N), allowed[NQ_MAX_COUNT_N];
        uint32_t given = n > 12 ? n - 12 : random_below(&seed, n / 2 + 1);
        constrain(allowed, n, random_below(&seed, n > 12 ? 5 : 50), given, &seed);
        uint64_t expected = backtrack_board(allowed, n, 0, 0, 0);
        nq_kernel kernel = round % 5 ? NQ_KERNEL_AUTO : NQ_KERNEL_PORTABLE;
        assert_int_equal(finish(open_counter((nq_counter_query){n, allowed, .kernel = kernel})),
                         expected);
        with_solutions += expected > 0;
    }
    assert_true(with_solutions > 100);
}

static uint64_t recount(nq_query query) {
    nq_task *task;
    assert_int_equal(nq_recount_open(&query, &task), NQ_OK);
    return finish(task);
}

static void a_recount_gives_the_same(void **state) {
    (void)state;
    for (uint32_t n = 1; n <= 15; n++)
        assert_int_equal(recount((nq_query){.n = n}), ALL_SOLUTIONS[n]);
    assert_int_equal(recount((nq_query){.n = 12, .unique = true}), UNIQUE_SOLUTIONS[12]);
    // Four solutions of the 8-board have a queen in a given corner.
    const nq_square corner = {0, 7};
    assert_int_equal(recount((nq_query){.n = 8, .queens = &corner, .queen_count = 1}), 4);
    assert_int_equal(recount((nq_query){.n = 8, .blocked = &corner, .blocked_count = 1}), 88);
}

static void a_small_board_is_one_piece(void **state) {
    (void)state;
    nq_task *task = open_counter((nq_counter_query){.n = 10, .unique = true});
    nq_piece *piece;
    assert_int_equal(nq_take(task, &piece), NQ_READY);
    nq_run(piece, 1000);
    nq_give(task, piece);
    assert_int_equal(nq_take(task, &piece), NQ_DONE);
    nq_close(task);
}

// Returns the most pieces that were out at once.
static size_t run_with_many_pieces(nq_task *task, uint64_t *seed) {
    enum { THREADS = 40 };
    nq_piece *out[THREADS];
    size_t count = 0, most = 0;
    for (;;) {
        while (count < THREADS && nq_take(task, &out[count]) == NQ_READY)
            count++;
        if (count == 0)
            return most;
        most = count > most ? count : most;
        size_t chosen = random_below(seed, count);
        nq_run(out[chosen], 1 + random_below(seed, 30));
        nq_give(task, out[chosen]);
        out[chosen] = out[--count];
    }
}

static void waiting_threads_take_over_parts_of_units(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (uint32_t n = 15; n <= 16; n++) {
        nq_task *task = open_counter((nq_counter_query){.n = n});
        assert_true(run_with_many_pieces(task, &seed) > 12); // more than there are units
        assert_int_equal(finish(task), ALL_SOLUTIONS[n]);
    }
}

static void estimates_are_near_the_work_done(void **state) {
    (void)state;
    for (uint32_t n = 12; n <= 17; n++) {
        nq_counter_query query = {.n = n};
        nq_task *task = open_counter(query);
        assert_true(nq_report(task).steps_total == nq_counter_steps(&query));
        for (nq_piece *piece; nq_take(task, &piece) == NQ_READY; nq_give(task, piece))
            nq_run(piece, 1000);
        assert_true(fabs(log2(nq_report(task).steps_done / nq_counter_steps(&query))) < 1);
        nq_close(task);
    }
}

typedef struct {
    size_t held;
    long grants_left; // until one is refused
} metered_memory;

static bool reserve(void *context, size_t bytes) {
    metered_memory *memory = context;
    if (memory->grants_left-- == 0)
        return false;
    memory->held += bytes;
    return true;
}

static void release(void *context, size_t bytes) {
    ((metered_memory *)context)->held -= bytes;
}

static void the_largest_boards_pause_and_can_be_abandoned(void **state) {
    (void)state;
    for (uint32_t n = 26; n <= NQ_MAX_COUNT_N; n++) {
        metered_memory memory = {.grants_left = -1};
        nq_budget budget = {reserve, release, &memory};
        nq_task *task = open_counter((nq_counter_query){.n = n, .budget = &budget});
        for (unsigned round = 0; round < 50; round++) {
            double before = nq_report(task).steps_done;
            nq_piece *piece;
            assert_int_equal(nq_take(task, &piece), NQ_READY);
            nq_run(piece, 1000);
            nq_give(task, piece);
            assert_in_range(nq_report(task).steps_done - before, 300, 20000);
        }
        assert_true(nq_report(task).steps_total > 1e10);
        nq_close(task);
        assert_int_equal(memory.held, 0);
    }
}

// Refuses each allocation in turn, until a count gets all that it asks for.
static void assert_survives_refusals(nq_counter_query query, uint64_t expected) {
    for (long grants = 0;; grants++) {
        metered_memory memory = {.grants_left = grants};
        nq_budget budget = {reserve, release, &memory};
        query.budget = &budget;
        nq_task *task;
        nq_progress progress = {.status = nq_counter_open(&query, &task)};
        if (progress.status == NQ_OK) {
            for (nq_piece *piece; nq_take(task, &piece) == NQ_READY; nq_give(task, piece))
                nq_run(piece, 1000);
            progress = nq_report(task);
            nq_close(task);
        }
        assert_int_equal(memory.held, 0);
        if (memory.grants_left >= 0) {
            assert_int_equal(progress.count.low, expected);
            return;
        }
        assert_int_equal(progress.status, NQ_NO_MEMORY);
        assert_false(progress.count_known);
    }
}

static void a_refused_allocation_is_a_clean_failure(void **state) {
    (void)state;
    assert_survives_refusals((nq_counter_query){.n = 10}, ALL_SOLUTIONS[10]);
    assert_survives_refusals((nq_counter_query){.n = 15}, ALL_SOLUTIONS[15]); // has a sparse split
}

static void bad_queries_are_refused(void **state) {
    (void)state;
    uint32_t allowed[4] = {0};
    const nq_counter_query bad[] = {
        {.n = 0}, {.n = NQ_MAX_COUNT_N + 1}, {4, allowed, .unique = true}};
    nq_task *task;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(nq_counter_open(&bad[i], &task), NQ_INVALID);
    assert_int_equal(nq_counter_open(&(nq_counter_query){.n = 8, .kernel = 99}, &task),
                     NQ_NO_KERNEL);
    assert_true(nq_kernel_available(NQ_KERNEL_PORTABLE) && nq_kernel_available(nq_best_kernel()));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_the_published_ones),
        cmocka_unit_test(constrained_boards_agree_with_backtracking),
        cmocka_unit_test(a_recount_gives_the_same),
        cmocka_unit_test(a_small_board_is_one_piece),
        cmocka_unit_test(waiting_threads_take_over_parts_of_units),
        cmocka_unit_test(estimates_are_near_the_work_done),
        cmocka_unit_test(the_largest_boards_pause_and_can_be_abandoned),
        cmocka_unit_test(a_refused_allocation_is_a_clean_failure),
        cmocka_unit_test(bad_queries_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
