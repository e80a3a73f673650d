// A cluster gets the exact count, whichever of its parts fails.
#include <signal.h>

#include "rig.h"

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
    assert_true(look_at_queue(broker).redelivery_s <= 25); // so a lost unit is back within 30 s
    await_queued(broker, 0);
}

// It is frozen first, to be sure that it has a unit when it dies.
static void kill_in_mid_unit(test_broker *broker, process *worker) {
    for (;;) {
        await_held(broker, 1);
        process_signal(worker, SIGSTOP);
        sleep_seconds(0.05);
        if (look_at_queue(broker).held == 1)
            break;
        process_signal(worker, SIGCONT);
    }
    process_signal(worker, SIGKILL);
    process_wait(worker);
}

static void survives_a_killed_worker(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, "1");
    const char *path = start_job(server, MEDIUM_N, false);
    kill_in_mid_unit(broker, worker_start(broker, "doomed"));
    worker_start(broker, "heir");
    assert_non_null(worker_named(await_count(server, path), "heir"));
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

static void a_restarted_server_publishes_nothing_twice(void **state) {
    const char *directory = scratch_directory();
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, directory, NULL);
    const char *path = start_job(server, ENDLESS_N, false);
    await_queued(broker, 128); // the window, of thousands
    server_kill(server);
    server = serve_cluster(broker, directory, NULL);
    await_metric(server, "broker_connected", 1);
    await_detail(server, path, "Waiting for a worker");
    sleep_seconds(0.6);
    assert_int_equal(look_at_queue(broker).queued, 128);

    for (int i = 0; i < 100; i++)
        take_unit(broker);
    await_queued(broker, 128 + 2 * 100);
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

// Some brokers skip everyone's units when another's are purged.
static void survives_a_purge(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, NULL);
    const char *path = start_job(server, 1, false);
    await_queued(broker, 1);
    jsOptions purge;
    assert_int_equal(jsOptions_Init(&purge), NATS_OK);
    purge.Stream.Purge.Subject = "nqueens.units.1.another";
    publish(broker, purge.Stream.Purge.Subject, "{}");
    assert_int_equal(js_PurgeStream(broker->streams, UNITS, &purge, NULL), NATS_OK);
    worker_start(broker, "late");
    await_count(server, path);
}

static void a_worker_keeps_a_long_unit_until_the_job_is_deleted(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, "2");
    const char *path = start_job(server, 29, false);
    process *worker = worker_start(broker, "patient");
    await_held(broker, 1);
    sleep_seconds(2.5);
    jsMsgMetaData *next = NULL; // a unit that was due again would come first
    assert_int_equal(natsMsg_GetMetaData(&next, take_unit(broker)), NATS_OK);
    uint64_t deliveries = next->NumDelivered;
    jsMsgMetaData_Destroy(next);
    assert_int_equal(deliveries, 1);

    assert_status(delete_job(server, path), 204);
    await_queued(broker, 0);
    await_idle(worker);
    await_count(server, start_job(server, 12, false));
}

static void a_worker_that_leaves_hands_its_unit_back(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, "600");
    const char *path = start_job(server, MEDIUM_N, false);
    process *leaver = worker_start(broker, "leaver");
    await_held(broker, 1);
    worker_stop(leaver);
    await_held(broker, 0);
    assert_int_equal(look_at_queue(broker).redelivered, 0);
    worker_start(broker, "stayer");
    await_count(server, path);
}

int main(void) {
    need_broker();
    const struct CMUnitTest tests[] = {
        cluster_test(counts_on_workers_that_came_first),
        cluster_test(survives_a_killed_worker),
        cluster_test(survives_a_killed_broker),
        cluster_test(survives_a_killed_server),
        cluster_test(a_restarted_server_publishes_nothing_twice),
        cluster_test(two_servers_share_a_broker),
        cluster_test(survives_a_purge),
        cluster_test(a_worker_keeps_a_long_unit_until_the_job_is_deleted),
        cluster_test(a_worker_that_leaves_hands_its_unit_back),
    };
    return finish_cluster_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
