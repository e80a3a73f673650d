// What a cluster does only after a wait: redelivery, surveys of the queue, withdrawing a unit.
#include <signal.h>

#include "cluster/cluster_support.h"
#include "cluster/tcp_proxy.h"

// It is frozen first, to be sure that it has a unit when it dies.
static void kill_in_mid_unit(test_broker *broker, process *worker) {
    for (;;) {
        await_held(broker, 1);
        process_signal(worker, SIGSTOP);
        sleep_seconds(0.05);
        if (read_queue(broker).held == 1)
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
    assert_int_equal(read_queue(broker).queued, 128);

    for (int i = 0; i < 100; i++)
        take_unit(broker);
    await_queued(broker, 128 + 2 * 100);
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

static void a_worker_holds_one_unit_a_thread_after_a_stall(void **state) {
    test_broker *broker = broker_start();
    test_server *server = serve_cluster(broker, NULL, "600");
    process_await_errors(worker_start(broker, "modest"), "connected");
    process_signal(broker->process, SIGSTOP);
    start_job(server, 29, false);
    sleep_seconds(3); // so long that the worker asks again
    process_signal(broker->process, SIGCONT);
    await_held(broker, 1);
    sleep_seconds(0.5);
    await_held(broker, 1);
}

// The answer to a request for results comes after the server has stopped waiting for it.
static void takes_in_bursts_of_results_from_a_distant_broker(void **state) {
    test_broker *broker = broker_start(), *distant = broker_reserve();
    tcp_proxy *link = tcp_proxy_start(distant->port, broker->port, 0.1);
    test_server *server = serve_cluster(distant, NULL, NULL);
    start_job(server, 1, false);
    const char *store = cJSON_GetObjectItem(body_of(take_unit(broker)), "store")->valuestring;
    const char *subject = text("nqueens.results.%s", store);
    int sent = 0;
    for (int burst = 0; burst < 60; burst++, sleep_seconds(0.05))
        for (int i = 0; i < burst * 37 % 300; i++, sent++)
            assert_int_equal(natsConnection_PublishString(broker->connection, subject, "{}"),
                             NATS_OK);
    await_metric(server, "job_results_ignored_total", sent);
    server_stop(server);
    tcp_proxy_finish(link);
}

int main(void) {
    need_broker();
    const struct CMUnitTest tests[] = {
        cluster_test(survives_a_killed_worker),
        cluster_test(a_restarted_server_publishes_nothing_twice),
        cluster_test(survives_a_purge),
        cluster_test(a_worker_keeps_a_long_unit_until_the_job_is_deleted),
        cluster_test(a_worker_holds_one_unit_a_thread_after_a_stall),
        cluster_test(takes_in_bursts_of_results_from_a_distant_broker),
    };
    return finish_cluster_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
