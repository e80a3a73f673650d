#include <math.h>
#include <semaphore.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/testing.h"

#include "pool/pool.h"

// Work that sleeps in any number of pieces at once, until it is let go.
typedef struct {
    work base;
    atomic_bool let_go;
    atomic_uint running, runs;
} sleeper;

static bool take(work *base, void **piece) {
    return !base->finished;
}

static void run(work *base, void *piece) {
    sleeper *self = (sleeper *)base;
    self->runs++;
    self->running++;
    usleep(1000);
    self->running--;
}

static void give(work *base, void *piece) {
    base->finished = ((sleeper *)base)->let_go;
}

static sleeper *new_sleeper(const char *key) {
    static const work_type type = {take, run, give, NULL};
    sleeper *self = work_create(&type, sizeof *self, NULL);
    self->base.key.maximum = 16;
    buffer_add_text(&self->base.key, key);
    return self;
}

typedef struct {
    waiter waiter;
    sem_t told;
} caller;

static void notify(waiter *notified) {
    sem_post(&((caller *)notified)->told);
}

static void submit(pool *workers, sleeper *wanted, caller *from, double timeout_s, int socket) {
    from->waiter = (waiter){.arrived_at = monotonic_seconds(),
                            .timeout_s = timeout_s,
                            .socket = socket,
                            .notify = notify};
    assert_int_equal(sem_init(&from->told, 0, 0), 0);
    pool_submit(workers, &wanted->base, &from->waiter);
}

static outcome outcome_of(caller *from) {
    assert_int_equal(sem_wait(&from->told), 0);
    work_release(from->waiter.done);
    return from->waiter.outcome;
}

// The pool has dropped work when only the test's reference is left.
static void release_once_dropped(sleeper *dropped) {
    while (dropped->base.references > 1)
        usleep(1000);
    work_release(&dropped->base);
}

static void one_work_gets_every_thread(void **state) {
    pool *workers = pool_start((pool_size){.threads = 4, .cpus = 4});
    sleeper *wide = new_sleeper("");
    caller only;
    submit(workers, wide, &only, 60, -1);
    while (wide->running < 4) {
        assert_true(monotonic_seconds() < only.waiter.arrived_at + 60);
        usleep(100);
    }
    wide->let_go = true;
    assert_int_equal(outcome_of(&only), OUTCOME_DONE);
    assert_int_equal(wide->running, 0);
    release_once_dropped(wide);
    pool_free(workers);
}

static void shared_work_outlives_its_first_waiter_but_not_its_last(void **state) {
    pool *workers = pool_start((pool_size){.threads = 2, .cpus = 2, .queue = 8});
    sleeper *first = new_sleeper("same"), *second = new_sleeper("same");
    int ends[2][2];
    caller callers[2], hasty;
    for (int i = 0; i < 2; i++) {
        assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends[i]), 0);
        submit(workers, i ? second : first, &callers[i], INFINITY, ends[i][0]);
    }
    submit(workers, second, &hasty, 0.005, -1);
    assert_int_equal(outcome_of(&hasty), OUTCOME_TIMED_OUT);
    for (unsigned i = 0; i < 2; i++) {
        assert_int_equal(pool_report(workers).waiters, 2 - i);
        for (unsigned before = first->runs; first->runs < before + 5;)
            usleep(1000);
        close(ends[i][1]);
        pool_sweep(workers);
        assert_int_equal(outcome_of(&callers[i]), OUTCOME_HUNG_UP);
        close(ends[i][0]);
    }
    assert_int_equal(second->runs, 0);
    release_once_dropped(first);
    release_once_dropped(second);
    pool_free(workers);
}

static outcome outcome_for(work_forecast forecast, double timeout_s) {
    pool *workers = pool_start((pool_size){.threads = 4, .cpus = 2});
    sleeper *costly = new_sleeper("");
    costly->base.forecast = forecast;
    caller only;
    submit(workers, costly, &only, timeout_s, -1);
    pool_sweep(workers);
    pool_free(workers);
    work_release(&costly->base);
    return outcome_of(&only);
}

static void work_is_too_expensive_beyond_three_deadlines_and_two_seconds(void **state) {
    assert_int_equal(outcome_for((work_forecast){91, 1, false}, 30), OUTCOME_TOO_EXPENSIVE);
    assert_int_equal(outcome_for((work_forecast){89, 1, false}, 30), OUTCOME_STOPPED);
    assert_int_equal(outcome_for((work_forecast){181, 1, true}, 30), OUTCOME_TOO_EXPENSIVE);
    assert_int_equal(outcome_for((work_forecast){179, 1, true}, 30), OUTCOME_STOPPED);
    assert_int_equal(outcome_for((work_forecast){899, 10, false}, 30), OUTCOME_STOPPED);
    assert_int_equal(outcome_for((work_forecast){1.9, 1, false}, 1e-9), OUTCOME_TIMED_OUT);
}

static void a_timed_out_waiter_learns_whether_other_work_was_in_its_way(void **state) {
    enum { OTHERS = 7 };
    pool *workers = pool_start((pool_size){.threads = 1, .cpus = 1, .queue = OTHERS});
    sleeper *late = new_sleeper(""), *others[OTHERS];
    caller hasty, patient[OTHERS];
    submit(workers, late, &hasty, 0.05, -1);
    assert_int_equal(outcome_of(&hasty), OUTCOME_TIMED_OUT);
    assert_false(hasty.waiter.pool_was_busy);
    for (int i = 0; i < OTHERS; i++) {
        others[i] = new_sleeper("");
        submit(workers, others[i], &patient[i], INFINITY, -1);
    }
    submit(workers, late, &hasty, 0.5, -1);
    assert_int_equal(outcome_of(&hasty), OUTCOME_TIMED_OUT);
    assert_true(hasty.waiter.pool_was_busy);
    pool_free(workers);
    work_release(&late->base);
    for (int i = 0; i < OTHERS; i++)
        work_release(&others[i]->base);
}

static void a_full_or_stopped_pool_refuses(void **state) {
    pool *workers = pool_start((pool_size){.threads = 1, .cpus = 1, .queue = 1});
    sleeper *endless = new_sleeper("same");
    caller callers[4];
    for (int i = 0; i < 3; i++)
        submit(workers, endless, &callers[i], INFINITY, -1);
    assert_int_equal(outcome_of(&callers[2]), OUTCOME_QUEUE_FULL);
    pool_stop(workers);
    submit(workers, endless, &callers[3], INFINITY, -1);
    assert_int_equal(outcome_of(&callers[0]), OUTCOME_STOPPED);
    assert_int_equal(outcome_of(&callers[1]), OUTCOME_STOPPED);
    assert_int_equal(outcome_of(&callers[3]), OUTCOME_STOPPED);
    release_once_dropped(endless);
    pool_free(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_work_gets_every_thread),
        cmocka_unit_test(shared_work_outlives_its_first_waiter_but_not_its_last),
        cmocka_unit_test(work_is_too_expensive_beyond_three_deadlines_and_two_seconds),
        cmocka_unit_test(a_timed_out_waiter_learns_whether_other_work_was_in_its_way),
        cmocka_unit_test(a_full_or_stopped_pool_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
