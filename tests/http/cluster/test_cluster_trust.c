// Results are not believed: strays, duplicates, lies and failures.
#include "cluster/cluster_support.h"

// Wrong, and yet a multiple of what the plan divides by.
#define LIE "'sum':'2400000000024'"

static void strays_change_nothing(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, NULL);
    const char *path = start_job(server, 12, false);
    natsMsg *unit = take_unit(broker);
    word_list strays =
        WORDS("'job':'0123456789abcdef'", "'store':'0123456789abcdef'", "'plan_version':2",
              "'n':15", "'unique':true", "'unit':99999", "'unit':-1", "'worker':'server'",
              "'worker':'a\\nb'", "'worker':'<script>'", "'sum':24", "'sum':'-24'");
    int count = 0;
    for (; strays[count]; count++)
        report(broker, unit, text("{'worker':'stray'," LIE ",%s}", strays[count]));
    const char *store = cJSON_GetObjectItem(body_of(unit), "store")->valuestring;
    publish(broker, text("nqueens.results.%s", store), "\xff{");
    await_metric(server, "job_results_ignored_total", count + 1);
    assert_int_equal(metric(server, "job_units_total"), 0);

    natsMsg_Term(unit, NULL);
    worker_start(broker, "honest");
    assert_int_equal(json_length(await_count(server, path), "workers"), 1);
}

static void duplicates_change_nothing(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, "600");
    const char *path = start_job(server, CLUSTER_N, false);
    natsMsg *last = take_unit(broker);
    natsSubscription *results = watch_results(broker);
    worker_start(broker, "honest");
    enum { ECHOED = 3 };
    natsMsg *originals[ECHOED] = {next_message(results), next_message(results),
                                  next_message(results)};
    for (size_t i = 0; i < ECHOED; i++) {
        report(broker, originals[i], "{}");
        report(broker, originals[i], "{'worker':'echo'," LIE "}");
    }
    await_metric(server, "job_results_ignored_total", 2 * ECHOED);
    natsMsg_Nak(last, NULL);
    assert_int_equal(json_length(await_count(server, path), "workers"), 1);
    assert_true(metric(server, "job_audits_passed_total") >= ECHOED);
}

static void lie_about(test_broker *broker, int units) {
    while (units--) {
        natsMsg *unit = take_unit(broker);
        report(broker, unit, "{'worker':'liar'," LIE "}");
        natsMsg_Ack(unit, NULL);
    }
}

static void a_liar_loses_all_its_results(void **state) {
    const char *directory = scratch_directory();
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, directory, NULL);
    const char *path = start_job(server, CLUSTER_N, false);
    lie_about(broker, 6);
    await_field(server, path, "workers",
                "[{'name':'server','units':1},{'name':'liar','units':0,'distrusted':true}]");
    process_await_errors(server->process, "worker liar gave a wrong sum");
    assert_int_equal(metric(server, "job_audits_failed_total"), 1);

    // It stays distrusted after a restart, and its lies use up no unit's attempts.
    server_kill(server);
    server = serve_cluster(broker, directory, NULL);
    lie_about(broker, 150);
    worker_start(broker, "honest");
    const cJSON *liar = worker_named(await_count(server, path), "liar");
    assert_int_equal(cJSON_GetObjectItem(liar, "units")->valueint, 0);
    assert_int_equal(metric(server, "job_audits_failed_total"), 0);
}

static void five_failures_fail_the_job_until_it_is_retried(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, NULL);
    const char *path = start_job(server, 1, false); // a single unit
    for (int attempt = 0; attempt < 5; attempt++) {
        natsMsg *unit = take_unit(broker);
        assert_json(get_ok(server, "%s", path), "state", "'running'");
        report(broker, unit, "{'worker':'frail','failures':1,'reason':'on fire\\nfor real'}");
        natsMsg_Ack(unit, NULL);
    }
    const http_reply *failed = await_field(server, path, "state", "'failed'");
    assert_detail(failed, "Unit 0 failed 5 times. frail reports: on fire");
    assert_json(failed, "count", "null");
    assert_null(strstr(process_await_errors(server->process, "on fire"), "\nfor real"));
    assert_int_equal(metric(server, "jobs_failed"), 1);

    const http_reply *retried = post(server, "/jobs", "n=1");
    assert_status(retried, 200);
    assert_json(retried, "state", "'running'");
    worker_start(broker, "sound");
    await_count(server, path);
}

static void a_unit_that_silences_five_workers_fails_the_job(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, NULL);
    const char *path = start_job(server, 1, false);
    for (int attempt = 0; attempt < 5; attempt++)
        natsMsg_Nak(take_unit(broker), NULL); // as the broker does after the redelivery time
    worker_start(broker, "sixth");
    assert_detail(await_field(server, path, "state", "'failed'"), "went silent");
}

static void a_worker_refuses_what_it_does_not_know(void **state) {
    test_broker *broker = broker_start();
    serve_cluster(broker, NULL, NULL);
    natsSubscription *results = watch_results(broker);
    const char *subject = "nqueens.units.1.0123456789abcdef.0123456789abcdef.0";
    publish(broker, subject, "nonsense");
    publish(broker, subject,
            quoted("{'store':'0123456789abcdef','job':'0123456789abcdef','plan_version':99,"
                   "'n':8,'unique':false,'unit':0}"));
    worker_start(broker, "careful");
    const char *result = natsMsg_GetData(next_message(results));
    assert_contains(result, "no such plan version");
    assert_null(strstr(result, "\"sum\""));
    await_queued(broker, 0);
}

int main(void) {
    need_broker();
    const struct CMUnitTest tests[] = {
        cluster_test(strays_change_nothing),
        cluster_test(duplicates_change_nothing),
        cluster_test(a_liar_loses_all_its_results),
        cluster_test(five_failures_fail_the_job_until_it_is_retried),
        cluster_test(a_unit_that_silences_five_workers_fails_the_job),
        cluster_test(a_worker_refuses_what_it_does_not_know),
    };
    return finish_cluster_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
