// The ledger of a board with thousands of units. Their sums are made up: unit u has 24 u.
#include <stdio.h>
#include <string.h>

#include "jobs/unit_table.h"
#include "plan.h"
#include "support/testing.h"

enum { N = 25, SCALE = 24 };

static uint32_t units;

static ledger *open_ledger(uint64_t secret) {
    nq_plan *plan;
    assert_int_equal(nq_plan_open(NQ_PLAN_VERSION, N, true, NULL, &plan), NQ_OK);
    units = nq_plan_unit_count(plan);
    nq_plan_close(plan);
    job stored = {.n = N, .unique = true, .plan_version = NQ_PLAN_VERSION, .units_total = units};
    ledger *opened = ledger_open(&stored, secret, NULL);
    assert_non_null(opened);
    return opened;
}

static entry_effect enter(ledger *book, const char *worker, uint32_t unit, uint64_t error) {
    unit_result result = {.order.unit = unit, .sum.low = (uint64_t)SCALE * unit + error};
    snprintf(result.worker, sizeof result.worker, "%s", worker);
    return ledger_enter(book, &result);
}

static uint32_t run_audits(ledger *book) {
    uint32_t count = 0;
    for (uint32_t unit; ledger_take_audit(book, &unit); count++)
        enter(book, SERVER_NAME, unit, 0);
    return count;
}

static uint32_t count_the_rest(ledger *book, const char *worker) {
    uint32_t count = 0;
    for (uint32_t unit; ledger_take_unit(book, &unit); count++)
        assert_int_equal(enter(book, worker, unit, 0).kind, ENTRY_SUM);
    return count;
}

static void assert_right_count(ledger *book) {
    assert_true(ledger_job(book)->counted);
    assert_int_equal(ledger_job(book)->count.low, (uint64_t)units * (units - 1) / 2);
    assert_int_equal(ledger_units_out(book), 0);
    ledger_close(book);
}

static void the_count_waits_for_one_audit_in_a_hundred(void **state) {
    uint64_t audits = 0, seeds = 20;
    for (uint64_t secret = 0; secret < seeds; secret++) {
        ledger *book = open_ledger(secret);
        assert_int_equal(count_the_rest(book, "one"), units);
        assert_false(ledger_job(book)->counted);
        audits += run_audits(book) - 1;
        assert_right_count(book);
    }
    assert_in_range(audits, seeds * units / 115, seeds * units / 87);
}

static void each_workers_first_unit_is_audited_first(void **state) {
    ledger *book = open_ledger(1);
    uint32_t unit;
    for (unit = 0; unit < 1000; unit++)
        enter(book, "old", unit, 0);
    assert_true(enter(book, "new", 1000, 0).wants_audit);
    assert_true(ledger_take_audit(book, &unit));
    assert_int_equal(unit, 1000);
    ledger_put_back(book, unit); // for a lack of memory
    assert_true(ledger_take_audit(book, &unit));
    assert_int_equal(unit, 1000);
    ledger_close(book);
}

static void a_worker_that_begins_honestly_is_caught_by_the_sample(void **state) {
    ledger *book = open_ledger(2);
    for (uint32_t unit = 0; unit < units; unit++)
        enter(book, unit % 2 ? "honest" : "turncoat", unit, unit && unit % 2 == 0 ? SCALE : 0);
    run_audits(book);
    assert_false(ledger_job(book)->counted);
    assert_int_equal(ledger_job(book)->units_done, units / 2 + 1); // with the server's recount
    assert_int_equal(enter(book, "turncoat", 0, 0).kind, ENTRY_IGNORED);
    count_the_rest(book, "honest");
    run_audits(book);
    assert_right_count(book);
}

static uint32_t slip_in_a_lie(ledger *book, uint64_t error) {
    uint32_t unit = 0;
    while (enter(book, "sly", unit, 0).wants_audit)
        unit++;
    assert_false(enter(book, "sly", ++unit, error).wants_audit);
    return unit;
}

static void a_duplicate_that_differs_brings_an_audit(void **state) {
    ledger *book = open_ledger(3);
    uint32_t unit = slip_in_a_lie(book, SCALE);
    assert_false(enter(book, "other", unit, SCALE).wants_audit);
    assert_true(enter(book, "other", unit, 0).wants_audit);
    assert_string_equal(enter(book, SERVER_NAME, unit, 0).culprit, "sly");
    count_the_rest(book, SERVER_NAME);
    assert_right_count(book);
}

// Its unnoticed lie must go too, whether the unit is recounted before its duplicate comes or after.
static void a_duplicate_that_proves_wrong_discredits_its_worker(void **state) {
    for (int recounted_before = 0; recounted_before < 2; recounted_before++) {
        ledger *book = open_ledger(3);
        uint32_t unit = slip_in_a_lie(book, SCALE) + 1;
        enter(book, "honest", unit, 0);
        if (recounted_before)
            run_audits(book);
        entry_effect effect = enter(book, "sly", unit, SCALE);
        if (!recounted_before)
            effect = enter(book, SERVER_NAME, unit, 0);
        count_the_rest(book, "honest");
        run_audits(book);
        assert_right_count(book);
        assert_int_equal(effect.kind, ENTRY_AUDIT_FAILED);
        assert_string_equal(effect.culprit, "sly");
    }
}

static void sums_that_do_not_divide_give_no_count(void **state) {
    ledger *book = open_ledger(3);
    slip_in_a_lie(book, 1);
    count_the_rest(book, SERVER_NAME);
    run_audits(book);
    assert_false(ledger_job(book)->counted);
    assert_non_null(strstr(ledger_job(book)->failure, "do not fit"));
    ledger_close(book);
}

static void a_unit_is_given_again_when_it_is_missed_twice(void **state) {
    static bool queued[NQ_MAX_UNITS];
    ledger *book = open_ledger(4);
    uint32_t kept, lost, next;
    assert_true(ledger_take_unit(book, &kept) && ledger_take_unit(book, &lost));
    queued[kept] = true;
    ledger_reconcile(book, queued);
    assert_int_equal(ledger_units_out(book), 2);
    ledger_reconcile(book, queued);
    assert_int_equal(ledger_units_out(book), 1);
    assert_true(ledger_take_unit(book, &next));
    assert_int_equal(next, lost);
    assert_int_equal(count_the_rest(book, SERVER_NAME), units - 2);
    ledger_close(book);
}

static void progress_is_work_and_not_units(void **state) {
    ledger *book = open_ledger(5);
    nq_plan *plan;
    assert_int_equal(nq_plan_open(NQ_PLAN_VERSION, N, true, NULL, &plan), NQ_OK);
    double done = 0, total = 0;
    for (uint32_t unit = 0; unit < units; unit++) {
        total += nq_plan_unit_steps(plan, unit);
        if (unit < units / 10 && enter(book, SERVER_NAME, unit, 0).kind == ENTRY_SUM)
            done += nq_plan_unit_steps(plan, unit);
    }
    assert_float_equal(ledger_job(book)->progress, done / total, 1e-5);
    nq_plan_close(plan);
    ledger_close(book);
}

static void restoring_keeps_audits_and_distrust(void **state) {
    ledger *book = open_ledger(6);
    ledger_restore_worker(book, &(job_worker){"caught", 1, .distrusted = true});
    ledger_restore_unit(book, &(job_unit){0, {.low = 999}, "caught", AUDIT_NONE});
    ledger_restore_unit(book, &(job_unit){1, {.low = 999}, "unchecked", AUDIT_DUE});
    ledger_restore_unit(book, &(job_unit){2, {.low = 2ULL * SCALE}, SERVER_NAME, AUDIT_NONE});
    assert_true(ledger_start(book));
    job_changes changes;
    assert_true(ledger_take_changes(book, &changes));
    assert_int_equal(changes.unit_count, 1);
    assert_null(changes.units[0].worker);
    job_changes_free(&changes);
    assert_int_equal(count_the_rest(book, SERVER_NAME), units - 2);
    assert_int_equal(run_audits(book), 1);
    assert_right_count(book);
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
