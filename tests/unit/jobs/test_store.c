// What the tests of the real program cannot bring about: huge counts, and states that take hours.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "jobs/store/store.h"
#include "plan.h"
#include "routes/jobs/job_reply.h"
#include "support/testing.h"

static char directory[64], error[START_ERROR_SIZE];
static job_store store;
static job_list list;

static int open_store(void **state) {
    snprintf(directory, sizeof directory, "/tmp/nqueens-store-XXXXXX");
    return !mkdtemp(directory) || !store_open(&store, directory, error);
}

static int remove_store(void **state) {
    char path[128];
    store_close(&store);
    snprintf(path, sizeof path, "%s/jobs.sqlite", directory);
    return unlink(path) || rmdir(directory);
}

static bool reopen(void) {
    store_close(&store);
    return store_open(&store, directory, error) && store_list_jobs(&store, &list);
}

static job_row add_job(uint32_t n, uint32_t plan_version) {
    nq_plan *plan;
    assert_int_equal(nq_plan_open(NQ_PLAN_VERSION, n, false, NULL, &plan), NQ_OK);
    job_row wanted = {
        .n = n, .plan_version = plan_version, .units_total = nq_plan_unit_count(plan)};
    nq_plan_close(plan);
    assert_true(store_add_job(&store, &wanted) && store_list_jobs(&store, &list));
    return list.jobs[list.count - 1];
}

static void save_one(job_row owner, nq_count sum, bool distrusted) {
    job_changes changes = {owner, &(unit_row){0, sum, "node", AUDIT_DUE},
                           &(worker_row){"node", 1, distrusted}, 1, 1};
    assert_true(store_save(&store, &changes));
}

static void keep_unit(void *kept, const unit_row *unit) {
    *(unit_row *)kept = *unit;
}

static unit_row first_unit(const job_row *owner) {
    unit_row unit = {.unit = UINT32_MAX};
    assert_true(store_visit_units(&store, owner, 0, 1, keep_unit, &unit));
    return unit;
}

static void keeps_all_128_bits(void **state) {
    job_row large = add_job(29, NQ_PLAN_VERSION);
    large.counted = true;
    large.count = (nq_count){1, 1};
    save_one(large, (nq_count){UINT64_MAX, UINT64_MAX - 1}, false);
    assert_true(reopen());
    unit_row unit = first_unit(&large);
    assert_true(unit.sum.high == UINT64_MAX && unit.sum.low == UINT64_MAX - 1);
    assert_int_equal(unit.audit, AUDIT_DUE);
    buffer shown = {.maximum = 1000};
    job_view view = {.id = "", .detail = "", .state = JOB_DONE, .count = list.jobs[0].count};
    job_write(&shown, &view, &(buffer){.maximum = 10});
    assert_non_null(strstr(shown.data, "\"count\":18446744073709551617,"));
    buffer_free(&shown);
}

static void refuses_a_plan_that_it_does_not_know(void **state) {
    add_job(8, NQ_PLAN_VERSION + 1);
    assert_false(reopen());
    assert_non_null(strstr(error, "newer version"));
}

static void refuses_a_changed_sum(void **state) {
    save_one(add_job(20, NQ_PLAN_VERSION), (nq_count){.low = 300}, false);
    sql_run(&store.database, "UPDATE units SET sum = '303'", NULL);
    assert_true(sql_end(&store.database));
    assert_false(reopen());
    assert_non_null(strstr(error, "damaged"));
}

static void note_distrust(void *distrusted, const worker_row *worker) {
    *(bool *)distrusted = worker->distrusted;
}

static void distrust_reaches_the_jobs_that_wait(void **state) {
    job_row waiting = add_job(21, NQ_PLAN_VERSION);
    save_one(waiting, (nq_count){0}, false);
    save_one(add_job(20, NQ_PLAN_VERSION), (nq_count){0}, true);
    bool distrusted = false;
    assert_true(store_visit_workers(&store, &waiting, 1, note_distrust, &distrusted));
    assert_true(distrusted);
}

static void a_retry_forgets_the_sums_only_if_all_were_there(void **state) {
    job_row failed = add_job(20, NQ_PLAN_VERSION);
    snprintf(failed.failure, sizeof failed.failure, "It failed.");
    for (int whole = 0; whole < 2; whole++) {
        failed.units_done = whole ? failed.units_total : 1;
        save_one(failed, (nq_count){0}, false);
        assert_true(store_retry_job(&store, &failed) && reopen());
        assert_true(job_is_unfinished(&list.jobs[0]));
        assert_int_equal(list.jobs[0].units_done, !whole);
        assert_int_equal(first_unit(&failed).unit, whole ? UINT32_MAX : 0);
    }
}

static void deleting_leaves_nothing(void **state) {
    job_row deleted = add_job(20, NQ_PLAN_VERSION);
    save_one(deleted, (nq_count){0}, false);
    assert_true(store_delete_job(&store, &deleted));
    assert_int_equal(sql_integer(&store.database, "SELECT (SELECT count(*) FROM units) + "
                                                  "(SELECT count(*) FROM workers) + 1"),
                     1);
    assert_true(add_job(20, NQ_PLAN_VERSION).number > deleted.number);
}

#define store_test(function) cmocka_unit_test_setup_teardown(function, open_store, remove_store)

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(keeps_all_128_bits),
        store_test(refuses_a_plan_that_it_does_not_know),
        store_test(refuses_a_changed_sum),
        store_test(distrust_reaches_the_jobs_that_wait),
        store_test(a_retry_forgets_the_sums_only_if_all_were_there),
        store_test(deleting_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
