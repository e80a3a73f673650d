// A cluster gets the exact count, whichever of its parts fails.
#include "cluster/cluster_support.h"

static void counts_on_workers_that_came_first(void **state) {
    test_broker *broker = broker_reserve();
    process *first = worker_start(broker, "first");
    test_server *server = serve_cluster(broker, NULL, NULL);
    const char *path = start_job(server, CLUSTER_N, true);
    await_detail(server, path, "cannot reach the broker");
    process_await_errors(first, "cannot reach the broker");
    assert_int_equal(metric(server, "broker_connected"), 0);

    broker_launch(broker, WORDS("--jetstream"));
    const http_reply *done = await_count(server, path);
    assert_json(done, "workers",
                text("[{'name':'first','units':%s}]", json_text(done, "units_total")));
    assert_true(json_number(done, "cpu_ms") > 0);
    assert_int_equal(metric(server, "broker_connected"), 1);
    assert_true(metric(server, "job_audits_passed_total") >= 1);
    assert_contains(get_ok(server, "%s/units", path)->body, "\"audited\":true");
    assert_true(read_queue(broker).redelivery_s <= 25); // so a lost unit is back within 30 s
    await_queued(broker, 0);
}

static void survives_a_killed_broker(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, "600");
    const char *path = start_job(server, CLUSTER_N, false);
    for (int i = 0; i < 3; i++)
        take_unit(broker);
    worker_start(broker, "steady");
    await_number(server, path, "units_done", 1);
    broker_kill(broker);
    await_detail(server, path, "cannot reach the broker");
    assert_json(get_ok(server, "/solve?n=8"), "count", "92");
    broker_launch(broker, WORDS("--jetstream"));
    await_count(server, path);
}

static void survives_a_killed_server(void **state) {
    enum { LATE = 4 };
    const char *directory = scratch_directory();
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, directory, "600");
    const char *path = start_job(server, CLUSTER_N, false);
    natsMsg *late[LATE];
    for (int i = 0; i < LATE; i++)
        late[i] = take_unit(broker);
    process *worker = worker_start(broker, "steady");
    double units = json_number(get_ok(server, "%s", path), "units_total");
    await_number(server, path, "units_done", units - LATE);
    server_kill(server);

    // The rest is counted while the server is away, and waits for it in the broker.
    for (int i = 0; i < LATE; i++)
        assert_int_equal(natsMsg_Nak(late[i], NULL), NATS_OK);
    await_queued(broker, 0);
    worker_stop(worker);
    server = serve_cluster(broker, directory, "600");
    await_count(server, path);
    assert_int_equal(metric(server, "job_units_total"), LATE);
}

static void two_servers_share_a_broker(void **state) {
    test_broker *broker = broker_start();
    test_server *one = serve_cluster(broker, NULL, NULL),
                *other = serve_cluster(broker, NULL, NULL);
    const char *withdrawn = start_job(one, ENDLESS_N, false);
    await_queued(broker, 128);
    const char *others = start_job(other, CLUSTER_N, false);
    long units = (long)json_number(get_ok(other, "%s", others), "units_total");
    await_queued(broker, 128 + units);
    assert_status(delete_job(one, withdrawn), 204);
    await_queued(broker, units);

    const char *ones = start_job(one, CLUSTER_N, false);
    worker_start(broker, "left");
    worker_start(broker, "right");
    await_count(one, ones);
    await_count(other, others);
    assert_int_equal(metric(one, "job_units_total"), units);
    assert_int_equal(metric(other, "job_units_total"), units);
}

static void a_worker_that_leaves_hands_its_unit_back(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, "600");
    const char *path = start_job(server, MEDIUM_N, false);
    process *leaver = worker_start(broker, "leaver");
    await_held(broker, 1);
    worker_stop(leaver);
    await_held(broker, 0);
    assert_int_equal(read_queue(broker).redelivered, 0);
    worker_start(broker, "stayer");
    await_count(server, path);
}

int main(void) {
    need_broker();
    const struct CMUnitTest tests[] = {
        cluster_test(counts_on_workers_that_came_first),
        cluster_test(survives_a_killed_broker),
        cluster_test(survives_a_killed_server),
        cluster_test(two_servers_share_a_broker),
        cluster_test(a_worker_that_leaves_hands_its_unit_back),
    };
    return finish_cluster_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
