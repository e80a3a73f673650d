// Counts that choose their method, and offsets that jump by counting.
#include "harness.h"
#include "search/counting/cover_count.h"

#include <pthread.h>

static uint64_t count_of(nq_query query) {
    query.goal = NQ_COUNT;
    answer result = solve(&query);
    assert_true(result.progress.count_known);
    return result.progress.count.low;
}

typedef struct {
    nq_task *task;
    pthread_mutex_t lock;
    pthread_cond_t given;
    size_t solutions_read;
    uint32_t solution[NQ_MAX_COUNT_N];
} shared_task;

static void *work(void *argument) {
    shared_task *shared = argument;
    nq_piece *piece;
    pthread_mutex_lock(&shared->lock);
    for (nq_state state;
         (state = nq_take(shared->task, &piece)) != NQ_DONE && state != NQ_FAILED;) {
        nq_report(shared->task); // allowed while pieces run, so the sanitizer must see no race
        shared->solutions_read += nq_read(shared->task, shared->solution, 1);
        if (state == NQ_WAIT)
            pthread_cond_wait(&shared->given, &shared->lock);
        if (state != NQ_READY)
            continue;
        pthread_mutex_unlock(&shared->lock);
        nq_run(piece, 50);
        pthread_mutex_lock(&shared->lock);
        nq_give(shared->task, piece);
        pthread_cond_broadcast(&shared->given);
    }
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

static nq_progress finish_on_threads(shared_task *shared) {
    pthread_t threads[4];
    pthread_mutex_init(&shared->lock, NULL);
    pthread_cond_init(&shared->given, NULL);
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, shared), 0);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    nq_progress progress = nq_report(shared->task);
    nq_close(shared->task);
    return progress;
}

// The counts are from OEIS A000170 and A002562.
static void exact_cover_counts_on_many_threads(void **state) {
    for (int unique = 0; unique < 2; unique++) {
        nq_problem *problem;
        nq_reduced_board board = {0};
        shared_task shared = {0};
        assert_int_equal(nq_problem_create(&(nq_query){.n = 12}, &problem), NQ_OK);
        assert_true(nq_reduced_board_create(&board, problem));
        assert_int_equal(nq_cover_count_open(&board, unique, NULL, NULL, &shared.task), NQ_OK);
        assert_int_equal(finish_on_threads(&shared).count.low, unique ? 1787 : 14200);
        nq_reduced_board_destroy(&board);
        nq_problem_free(problem);
    }
}

// Each solution of the 14-board either uses a square or avoids it.
static void given_and_blocked_add_up(void **state) {
    const nq_square squares[] = {{0, 0}, {6, 7}, {13, 4}};
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(
            count_of((nq_query){.n = 14, .queens = &squares[i], .queen_count = 1}) +
                count_of((nq_query){.n = 14, .blocked = &squares[i], .blocked_count = 1}),
            365596);
}

static void assert_far_pages(nq_query query, uint64_t *random) {
    query.goal = NQ_LIST;
    answer all = solve(&query);
    size_t total = all.solutions.count, first_column = 0;
    assert_int_equal(count_of(query), total);
    while (all.solutions.columns[first_column * query.n] < query.n / 2)
        first_column++;
    const uint64_t offsets[] = {first_column - 1,
                                first_column,
                                total - 1,
                                total,
                                total + 1,
                                UINT64_MAX,
                                total / 3 + random_below(random, 999)};
    query.limit = 2;
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        query.offset = offsets[i];
        size_t count = offsets[i] >= total ? 0 : offsets[i] == total - 1 ? 1 : 2;
        nq_progress progress = assert_lists(&query, 300, &all.solutions, offsets[i], count);
        assert_int_equal(progress.count_known, count < 2);
        assert_int_equal(progress.count.low, count < 2 ? total : 0);
    }
    query.after = all.solutions.columns + (size_t)1234 * query.n;
    query.offset = total * 3 / 4;
    assert_lists(&query, 300, &all.solutions, 1235 + query.offset, 2);
    free(all.solutions.columns);
}

static void far_offsets_equal_a_full_listing(void **state) {
    uint64_t random = 1;
    const nq_square blocked[] = {{0, 1}, {5, 5}, {13, 0}}, queen = {9, 4};
    assert_far_pages((nq_query){.n = 13}, &random);
    assert_far_pages((nq_query){.n = 14}, &random);
    assert_far_pages((nq_query){.n = 14, .blocked = blocked, .blocked_count = 3}, &random);
    assert_far_pages((nq_query){.n = 15, .queens = &queen, .queen_count = 1}, &random);
}

// The mirror reverses the order, so the solution this far from the end mirrors the one this far
// from the start. The 16-board has 14,772,512 (OEIS A000170).
static void a_far_offset_jumps_on_many_threads(void **state) {
    nq_query query = {.n = 16, .goal = NQ_LIST, .offset = 5000, .limit = 1};
    answer near = solve(&query);
    query.offset = 14772512 - 1 - query.offset;
    shared_task shared = {0};
    assert_int_equal(nq_open(&query, &shared.task), NQ_OK);
    nq_progress progress = finish_on_threads(&shared);
    assert_int_equal(shared.solutions_read, 1);
    for (uint32_t row = 0; row < 16; row++)
        assert_int_equal(shared.solution[row], 15 - near.solutions.columns[row]);
    assert_true(progress.steps_done < 2e6); // listing them all takes 3e6
    free(near.solutions.columns);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_cover_counts_on_many_threads),
        cmocka_unit_test(given_and_blocked_add_up),
        cmocka_unit_test(far_offsets_equal_a_full_listing),
        cmocka_unit_test(a_far_offset_jumps_on_many_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
