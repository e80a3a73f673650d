// Jobs on a real pool, with a made-up counter that the linker puts in the real one's place. Unit u
// has the sum 24 u. A unit of the large job ends only when the test lets it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "jobs/loaded_jobs.h"
#include "plan.h"
#include "support/testing.h"

#define STORE_ID "0123456789abcdef"

enum { SMALL = 16, LARGE = 20, THREADS = 2, SCALE = 24 };

static uint32_t units_of(uint32_t n) {
    nq_plan *plan;
    assert_int_equal(nq_plan_open(NQ_PLAN_VERSION, n, true, NULL, &plan), NQ_OK);
    uint32_t units = nq_plan_unit_count(plan);
    nq_plan_close(plan);
    return units;
}

static struct {
    uint32_t large_units;
    atomic_int large_starts, other_starts, usual_starts, large_counters;
    atomic_int large_may_end; // this many units
    atomic_bool small_needs_all_memory;
    atomic_int other_error, usual_error;
} fake;

struct nq_unit_counter {
    bool is_large, other;
    uint32_t unit;
};

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
nq_status __wrap_nq_unit_counter_open(const nq_plan *plan, nq_kernel kernel,
                                      nq_unit_counter **counter) {
    bool is_large = nq_plan_unit_count(plan) == fake.large_units;
    if (!is_large && fake.small_needs_all_memory && fake.large_counters == THREADS)
        return NQ_NO_MEMORY;
    *counter = calloc(1, sizeof **counter);
    if (!*counter)
        return NQ_NO_MEMORY;
    (*counter)->is_large = is_large;
    fake.large_counters += is_large;
    return NQ_OK;
}

void __wrap_nq_unit_counter_close(nq_unit_counter *counter) {
    fake.large_counters -= counter && counter->is_large;
    free(counter);
}

void __wrap_nq_unit_counter_use_other_tuning(nq_unit_counter *counter, bool other) {
    counter->other = other;
}

nq_status __wrap_nq_unit_start(nq_unit_counter *counter, uint32_t unit) {
    counter->unit = unit;
    fake.large_starts += counter->is_large;
    ++*(counter->other ? &fake.other_starts : &fake.usual_starts);
    return NQ_OK;
}

nq_unit_progress __wrap_nq_unit_run(nq_unit_counter *counter, unsigned steps) {
    int left = fake.large_may_end;
    if (counter->is_large &&
        !(left && atomic_compare_exchange_strong(&fake.large_may_end, &left, left - 1))) {
        usleep(steps);
        return (nq_unit_progress){0};
    }
    int error = counter->other ? fake.other_error : fake.usual_error;
    return (nq_unit_progress){.finished = true, .sum.low = (uint64_t)SCALE * counter->unit + error};
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static const options chosen = {.threads = THREADS, .log = LOG_OFF};
static pool *main_pool;
static loaded_jobs loaded;

// A job's number is its n.
static unit_order order_of(uint32_t n, uint32_t unit) {
    unit_order order = {STORE_ID, .plan_version = NQ_PLAN_VERSION, n, true, unit};
    snprintf(order.job, sizeof order.job, "%u", n);
    return order;
}

static void load(uint32_t n) {
    job_row row = {n, .n = n, .plan_version = NQ_PLAN_VERSION, .unique = true,
                   .units_total = units_of(n)};
    memcpy(row.id, order_of(n, 0).job, sizeof row.id);
    loaded_jobs_add(&loaded, unit_table_open(&row, 0, NULL));
}

static void start(unit_dispatcher *dispatcher) {
    memset(&fake, 0, sizeof fake);
    fake.large_units = units_of(LARGE);
    main_pool = pool_start((pool_size){.threads = THREADS, .cpus = THREADS});
    assert_true(loaded_jobs_start(&loaded, &chosen, STORE_ID, dispatcher, main_pool, NULL));
    load(SMALL);
    load(LARGE);
}

static int stop(void **state) {
    pool_stop(main_pool);
    loaded_jobs_free(&loaded);
    pool_free(main_pool);
    return fake.large_counters;
}

static job_row row_of(uint32_t n) {
    job_changes changes;
    assert_true(loaded_jobs_take_changes(&loaded, n, &changes));
    job_row row = changes.job;
    job_changes_free(&changes);
    return row;
}

// It wakes the runner meanwhile, as the job scheduler would.
#define AWAIT(condition)                                                                           \
    for (int tries = 0; loaded_jobs_pause(&loaded, false), !(condition); usleep(1000))             \
    assert_true(++tries < 60000)

static void run_large_job(void) {
    start(NULL);
    loaded_jobs_run(&loaded, LARGE);
    AWAIT(fake.large_starts == THREADS);
}

static void a_smaller_job_pauses_the_units_of_a_larger(void **state) {
    run_large_job();
    loaded_jobs_run(&loaded, SMALL);
    AWAIT(row_of(SMALL).counted);
    assert_int_equal(fake.large_counters, THREADS);

    loaded_jobs_remove(&loaded, SMALL);
    loaded_jobs_run(&loaded, LARGE);
    fake.large_may_end = (int)fake.large_units;
    AWAIT(row_of(LARGE).counted);
    assert_int_equal(fake.large_starts, fake.large_units); // none was begun twice
    assert_int_equal(row_of(LARGE).count.low, fake.large_units * (fake.large_units - 1) / 2);
}

static void paused_units_finish_if_the_smaller_job_needs_their_memory(void **state) {
    run_large_job();
    fake.small_needs_all_memory = true;
    loaded_jobs_run(&loaded, SMALL);
    AWAIT(strstr(loaded_jobs_status(&loaded, SMALL).detail, "memory"));
    fake.large_may_end = 1;
    AWAIT(row_of(SMALL).counted);
    assert_int_equal(row_of(LARGE).units_done, 1);
    assert_int_equal(fake.large_starts, THREADS);
}

static void deleting_a_job_frees_its_paused_units(void **state) {
    run_large_job();
    loaded_jobs_run(&loaded, SMALL);
    loaded_jobs_remove(&loaded, LARGE);
    AWAIT(row_of(SMALL).counted && fake.large_counters == 0);
}

static void report(uint32_t n, uint32_t unit, int error) {
    unit_result result = {order_of(n, unit), "node", .sum.low = (uint64_t)SCALE * unit + error};
    unit_feed feed = loaded_jobs_feed(&loaded);
    feed.add_result(feed.context, &result);
}

static void start_cluster(void) {
    static unit_dispatcher unused;
    start(&unused);
    loaded_jobs_run(&loaded, SMALL);
}

static void an_audit_counts_once_with_the_other_tuning(void **state) {
    start_cluster();
    report(SMALL, 1, 0);
    AWAIT(loaded.result_counts[RESULT_AUDIT_PASSED] == 1);
    assert_int_equal(fake.other_starts, 1);
    assert_int_equal(fake.usual_starts, 0);
}

static void a_worker_that_both_tunings_refute_loses_its_sums_in_every_job(void **state) {
    start_cluster();
    report(LARGE, 1, 0);
    assert_int_equal(row_of(LARGE).units_done, 1);
    report(SMALL, 1, SCALE);
    AWAIT(loaded.result_counts[RESULT_AUDIT_FAILED] == 1);
    assert_int_equal(fake.usual_starts, 1);
    report(LARGE, 2, 0);
    assert_int_equal(row_of(LARGE).units_done, 0);
}

// The worker counts with the usual tuning, so it shares any bug of that one.
static void assert_bug_fails_the_job(int usual_error, int other_error) {
    start_cluster();
    fake.usual_error = usual_error;
    fake.other_error = other_error;
    report(SMALL, 1, usual_error);
    AWAIT(row_of(SMALL).failure[0]);
    job_row failed = row_of(SMALL);
    assert_non_null(strstr(failed.failure, "two tunings give different sums"));
    assert_int_equal(loaded.result_counts[RESULT_AUDIT_FAILED], 0);
}

static void a_bug_in_the_usual_tuning_fails_the_job(void **state) {
    assert_bug_fails_the_job(SCALE, 0);
}

static void a_bug_in_the_other_tuning_is_not_saved_as_the_sum(void **state) {
    assert_bug_fails_the_job(0, SCALE);
}

#define job_test(function) cmocka_unit_test_teardown(function, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        job_test(a_smaller_job_pauses_the_units_of_a_larger),
        job_test(paused_units_finish_if_the_smaller_job_needs_their_memory),
        job_test(deleting_a_job_frees_its_paused_units),
        job_test(an_audit_counts_once_with_the_other_tuning),
        job_test(a_worker_that_both_tunings_refute_loses_its_sums_in_every_job),
        job_test(a_bug_in_the_usual_tuning_fails_the_job),
        job_test(a_bug_in_the_other_tuning_is_not_saved_as_the_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
