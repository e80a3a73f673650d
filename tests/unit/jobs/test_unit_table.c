// The unit table of a board with thousands of units. Their sums are made up: unit u has 24 u.
#include <stdio.h>
#include <string.h>

#include "jobs/unit_table.h"
#include "plan.h"
#include "support/testing.h"

enum { N = 25, SCALE = 24 };

static uint32_t units;

static unit_table *open_table(uint64_t secret) {
    nq_plan *plan;
    assert_int_equal(nq_plan_open(NQ_PLAN_VERSION, N, true, NULL, &plan), NQ_OK);
    units = nq_plan_unit_count(plan);
    nq_plan_close(plan);
    job_row stored = {
        .n = N, .unique = true, .plan_version = NQ_PLAN_VERSION, .units_total = units};
    unit_table *opened = unit_table_open(&stored, secret, NULL);
    assert_non_null(opened);
    return opened;
}

static result_effect add_result(unit_table *table, const char *worker, uint32_t unit,
                                uint64_t error) {
    unit_result result = {.order.unit = unit, .sum.low = (uint64_t)SCALE * unit + error};
    snprintf(result.worker, sizeof result.worker, "%s", worker);
    return unit_table_add_result(table, &result);
}

static uint32_t run_audits(unit_table *table) {
    uint32_t count = 0;
    for (uint32_t unit; unit_table_take_audit(table, &unit); count++)
        add_result(table, SERVER_NAME, unit, 0);
    return count;
}

static uint32_t count_the_rest(unit_table *table, const char *worker) {
    uint32_t count = 0;
    for (uint32_t unit; unit_table_take_unit(table, &unit); count++)
        assert_int_equal(add_result(table, worker, unit, 0).kind, RESULT_SUM);
    return count;
}

static void assert_right_count(unit_table *table) {
    assert_true(unit_table_job(table)->counted);
    assert_int_equal(unit_table_job(table)->count.low, (uint64_t)units * (units - 1) / 2);
    assert_int_equal(unit_table_units_issued(table), 0);
    unit_table_close(table);
}

static void the_count_waits_for_one_audit_in_a_hundred(void **state) {
    uint64_t audits = 0, seeds = 20;
    for (uint64_t secret = 0; secret < seeds; secret++) {
        unit_table *table = open_table(secret);
        assert_int_equal(count_the_rest(table, "one"), units);
        assert_false(unit_table_job(table)->counted);
        audits += run_audits(table) - 1;
        assert_right_count(table);
    }
    assert_in_range(audits, seeds * units / 115, seeds * units / 87);
}

static void each_workers_first_unit_is_audited_first(void **state) {
    unit_table *table = open_table(1);
    uint32_t unit;
    for (unit = 0; unit < 1000; unit++)
        add_result(table, "old", unit, 0);
    assert_true(add_result(table, "new", 1000, 0).wants_audit);
    assert_true(unit_table_take_audit(table, &unit));
    assert_int_equal(unit, 1000);
    unit_table_put_back(table, unit); // for a lack of memory
    assert_true(unit_table_take_audit(table, &unit));
    assert_int_equal(unit, 1000);
    unit_table_close(table);
}

static void a_worker_that_begins_honestly_is_caught_by_the_sample(void **state) {
    unit_table *table = open_table(2);
    for (uint32_t unit = 0; unit < units; unit++)
        add_result(table, unit % 2 ? "honest" : "faulty", unit, unit && unit % 2 == 0 ? SCALE : 0);
    run_audits(table);
    assert_false(unit_table_job(table)->counted);
    assert_int_equal(unit_table_job(table)->units_done, units / 2 + 1); // with the server's recount
    assert_int_equal(add_result(table, "faulty", 0, 0).kind, RESULT_IGNORED);
    count_the_rest(table, "honest");
    run_audits(table);
    assert_right_count(table);
}

static uint32_t add_unaudited_wrong_sum(unit_table *table, uint64_t error) {
    uint32_t unit = 0;
    while (add_result(table, "erring", unit, 0).wants_audit)
        unit++;
    assert_false(add_result(table, "erring", ++unit, error).wants_audit);
    return unit;
}

static void a_duplicate_that_differs_brings_an_audit(void **state) {
    unit_table *table = open_table(3);
    uint32_t unit = add_unaudited_wrong_sum(table, SCALE);
    assert_false(add_result(table, "other", unit, SCALE).wants_audit);
    assert_true(add_result(table, "other", unit, 0).wants_audit);
    assert_string_equal(add_result(table, SERVER_NAME, unit, 0).distrusted, "erring");
    count_the_rest(table, SERVER_NAME);
    assert_right_count(table);
}

// Its unnoticed lie must go too, whether the unit is recounted before its duplicate comes or after.
static void a_duplicate_that_proves_wrong_discredits_its_worker(void **state) {
    for (int recounted_before = 0; recounted_before < 2; recounted_before++) {
        unit_table *table = open_table(3);
        uint32_t unit = add_unaudited_wrong_sum(table, SCALE) + 1;
        add_result(table, "honest", unit, 0);
        if (recounted_before)
            run_audits(table);
        result_effect effect = add_result(table, "erring", unit, SCALE);
        if (!recounted_before)
            effect = add_result(table, SERVER_NAME, unit, 0);
        count_the_rest(table, "honest");
        run_audits(table);
        assert_right_count(table);
        assert_int_equal(effect.kind, RESULT_AUDIT_FAILED);
        assert_string_equal(effect.distrusted, "erring");
    }
}

static void sums_that_do_not_divide_give_no_count(void **state) {
    unit_table *table = open_table(3);
    add_unaudited_wrong_sum(table, 1);
    count_the_rest(table, SERVER_NAME);
    run_audits(table);
    assert_false(unit_table_job(table)->counted);
    assert_non_null(strstr(unit_table_job(table)->failure, "do not fit"));
    unit_table_close(table);
}

static void a_unit_is_given_again_when_it_is_missed_twice(void **state) {
    static bool queued[NQ_MAX_UNITS];
    unit_table *table = open_table(4);
    uint32_t kept, lost, next;
    assert_true(unit_table_take_unit(table, &kept) && unit_table_take_unit(table, &lost));
    queued[kept] = true;
    unit_table_reconcile(table, queued);
    assert_int_equal(unit_table_units_issued(table), 2);
    unit_table_reconcile(table, queued);
    assert_int_equal(unit_table_units_issued(table), 1);
    assert_true(unit_table_take_unit(table, &next));
    assert_int_equal(next, lost);
    assert_int_equal(count_the_rest(table, SERVER_NAME), units - 2);
    unit_table_close(table);
}

static void progress_is_work_and_not_units(void **state) {
    unit_table *table = open_table(5);
    nq_plan *plan;
    assert_int_equal(nq_plan_open(NQ_PLAN_VERSION, N, true, NULL, &plan), NQ_OK);
    double done = 0, total = 0;
    for (uint32_t unit = 0; unit < units; unit++) {
        total += nq_plan_unit_steps(plan, unit);
        if (unit < units / 10 && add_result(table, SERVER_NAME, unit, 0).kind == RESULT_SUM)
            done += nq_plan_unit_steps(plan, unit);
    }
    assert_float_equal(unit_table_job(table)->progress, done / total, 1e-5);
    nq_plan_close(plan);
    unit_table_close(table);
}

static void restoring_keeps_audits_and_distrust(void **state) {
    unit_table *table = open_table(6);
    unit_table_restore_worker(table, &(worker_row){"caught", 1, .distrusted = true});
    unit_table_restore_unit(table, &(unit_row){0, {.low = 999}, "caught", AUDIT_NONE});
    unit_table_restore_unit(table, &(unit_row){1, {.low = 999}, "unchecked", AUDIT_DUE});
    unit_table_restore_unit(table, &(unit_row){2, {.low = 2ULL * SCALE}, SERVER_NAME, AUDIT_NONE});
    assert_true(unit_table_start(table));
    job_changes changes;
    assert_true(unit_table_take_changes(table, &changes));
    assert_int_equal(changes.unit_count, 1);
    assert_null(changes.units[0].worker);
    job_changes_free(&changes);
    assert_int_equal(count_the_rest(table, SERVER_NAME), units - 2);
    assert_int_equal(run_audits(table), 1);
    assert_right_count(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_count_waits_for_one_audit_in_a_hundred),
        cmocka_unit_test(each_workers_first_unit_is_audited_first),
        cmocka_unit_test(a_worker_that_begins_honestly_is_caught_by_the_sample),
        cmocka_unit_test(a_duplicate_that_differs_brings_an_audit),
        cmocka_unit_test(a_duplicate_that_proves_wrong_discredits_its_worker),
        cmocka_unit_test(sums_that_do_not_divide_give_no_count),
        cmocka_unit_test(a_unit_is_given_again_when_it_is_missed_twice),
        cmocka_unit_test(progress_is_work_and_not_units),
        cmocka_unit_test(restoring_keeps_audits_and_distrust),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
