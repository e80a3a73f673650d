// The store in fixture/ was left by a crash of release 1.0. Every later one must open and finish
// it. Never change or remake it: a release with a new schema or plan adds a folder of its own.
#include "jobs/job_support.h"

static void opens_and_finishes_the_store_of_release_1_0(void **state) {
    const char *directory = scratch_directory();
    word_list copy = WORDS("-R", NQUEENS_SOURCE "/tests/http/jobs/fixture/1.0/.", directory);
    assert_int_equal(process_run((launch){.program = "cp", .arguments = copy})->status, 0);
    test_server *server = serve_with("--data-dir", directory);

    const http_reply *list = get_ok(server, "/jobs");
    assert_int_equal(json_length(list, "jobs"), 2);
    assert_json(list, "jobs.0.n", "12");
    assert_json(list, "jobs.0.state", "'done'");
    assert_json(get_ok(server, "/solve?n=12"), "cached", "true");
    await_count(server, text("/jobs/%s", json_string(list, "jobs.0.id")));

    const http_reply *resumed =
        await_count(server, text("/jobs/%s", json_string(list, "jobs.1.id")));
    assert_json(resumed, "n", "17");
    assert_json(resumed, "unique", "true");
    assert_non_null(worker_named(resumed, "fixture"));
    assert_in_range(metric(server, "job_units_total"), 1, json_number(resumed, "units_total") - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_and_finishes_the_store_of_release_1_0)};
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
