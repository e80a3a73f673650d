#include "jobs/eta.h"
#include "support/testing.h"

static void follows_work_and_not_the_wait_for_it(void **state) {
    eta_estimator seen = {0};
    assert_true(eta_seconds(&seen, 100, 5000) < 0);
    eta_add_unit(&seen, 10, 1, 5001);
    eta_add_unit(&seen, 30, 3, 5004);
    assert_float_equal(eta_seconds(&seen, 100, 5004), 10, 0.01);
    assert_float_equal(eta_seconds(&seen, 100, 5005), 9, 0.01);
    assert_true(eta_seconds(&seen, 100, 5010) > 17); // as nothing more comes
}

static void follows_workers_that_join(void **state) {
    eta_estimator seen = {0};
    double now = 0;
    for (int unit = 0; unit < 5000; unit++)
        eta_add_unit(&seen, 1, 1, now += 1);
    for (int unit = 0; unit < 5000; unit++)
        eta_add_unit(&seen, 1, 1, now += 0.1);
    assert_float_equal(eta_seconds(&seen, 1000, now), 100, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_work_and_not_the_wait_for_it),
        cmocka_unit_test(follows_workers_that_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
