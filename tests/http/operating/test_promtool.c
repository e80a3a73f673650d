#include "inspect.h"

static void promtool_accepts_the_metrics(void **state) {
    get_ok(shared_server(), "/solve?n=8");
    get(shared_server(), "/nowhere");
    const char *metrics = get_ok(shared_server(), "/metrics")->body;
    assert_contains(metrics, "nqueens_request_duration_seconds_bucket{");
    process *check = process_run(
        (launch){.program = "sh",
                 .arguments = WORDS("-c", "printf %s \"$0\" | promtool check metrics", metrics)});
    if (check->status)
        fail_msg("%s%s", process_output(check), process_errors(check));
}

int main(void) {
    skip_all_unless("promtool --version");
    const struct CMUnitTest tests[] = {cmocka_unit_test(promtool_accepts_the_metrics)};
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
