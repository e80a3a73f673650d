// What a worker does with the units that it holds when its connection, or a broker's node, is lost.
#include <signal.h>

#include "cluster/cluster_support.h"
#include "cluster/tcp_proxy.h"

#define ACKS "$JS.ACK." UNITS ".>"
#define LOOKUPS "$JS.API.STREAM.MSG.GET." UNITS

// A unit of another server's job, so that the test alone decides what is in the stream.
static void publish_unit(test_broker *broker, int n, int unit) {
    publish(broker, text("nqueens.units.1.0123456789abcdef.%016d.%d", n, unit),
            quoted(text("{'store':'0123456789abcdef','job':'%016d','plan_version':1,'n':%d,"
                        "'unique':false,'unit':%d}",
                        n, n, unit)));
}

static void publish_endless_unit(test_broker *broker) {
    publish_unit(broker, 29, 0);
}

static void acknowledges_its_units_after_cut_connections(void **state) {
    test_broker *broker = broker_start(), *distant = broker_reserve();
    tcp_proxy *proxy = tcp_proxy_start(distant->port, broker->port, 0);
    test_server *server = serve_cluster(broker, NULL, "600");
    const char *path = start_job(server, MEDIUM_N, false);
    natsMsg *last = take_unit(broker);
    process *worker = worker_start_with(distant, WORDS(SLOW));
    freeze_in_mid_unit(broker, worker, 2);
    tcp_proxy_cut(proxy);
    process_signal(worker, SIGCONT);
    await_queued(broker, 1); // a unit without its acknowledgement would stay for 600 s
    natsMsg_Nak(last, NULL);
    await_count(server, path);
    worker_stop(worker);
    tcp_proxy_finish(proxy);
}

static void renews_its_unit_through_five_cut_connections(void **state) {
    test_broker *broker = broker_start(), *distant = broker_reserve();
    tcp_proxy *proxy = tcp_proxy_start(distant->port, broker->port, 0);
    serve_cluster(broker, NULL, "1");
    publish_endless_unit(broker);
    process *worker = worker_start(distant, "steady");
    await_held(broker, 1);
    for (int cut = 0; cut < 5; cut++) {
        tcp_proxy_cut(proxy);
        assert_string_equal(natsMsg_GetData(next_message(watch_subject(broker, ACKS))), "+WPI");
    }
    worker_stop(worker);
    await_queued(broker, 0);
    tcp_proxy_finish(proxy);
}

static void counts_a_unit_once_however_often_it_is_delivered(void **state) {
    test_broker *broker = broker_start();
    serve_cluster(broker, NULL, "1");
    natsSubscription *acks = watch_subject(broker, ACKS), *results = watch_results(broker);
    publish_endless_unit(broker);
    worker_start_with(broker, WORDS("--threads", "2"));
    // The broker treats a negative acknowledgement as it does a silence. The subject of an
    // acknowledgement has the number of deliveries after the consumer's name.
    for (long deliveries = 0, refused = 0; deliveries <= 6;) {
        const char *subject = natsMsg_GetSubject(next_message(acks));
        deliveries = strtol(subject + strlen("$JS.ACK." UNITS ".workers."), NULL, 10);
        if (deliveries > refused) {
            natsConnection_PublishString(broker->connection, subject, "-NAK");
            refused = deliveries;
        }
    }
    publish_unit(broker, 1, 0); // its second thread is still free, and it has reported no failure
    assert_contains(natsMsg_GetData(next_message(results)), "\"sum\"");
}

static void never_acknowledges_another_unit_after_the_brokers_restart(void **state) {
    test_broker *broker = broker_start();
    serve_cluster(broker, NULL, "1");
    publish_endless_unit(broker);
    process *worker = worker_start(broker, "steady");
    next_message(watch_subject(broker, ACKS)); // a renewal shows that it has read the unit
    freeze_in_mid_unit(broker, worker, 1);
    broker_kill(broker);
    broker_launch(broker, WORDS("--jetstream"));
    publish_unit(broker, 1, 0); // takes the number that the worker's unit had
    publish_endless_unit(broker);
    natsSubscription *acks = watch_subject(broker, ACKS), *lookups = watch_subject(broker, LOOKUPS);
    process_signal(worker, SIGCONT);
    for (int i = 0; i < 5; i++) // into its third round of renewals
        next_message(lookups);
    natsMsg *ack = NULL;
    // libnats sends on a renewal that was published just as the connection broke. It is harmless.
    if (natsSubscription_NextMsg(&ack, acks, 0) == NATS_OK) {
        assert_string_equal(natsMsg_GetData(ack), "+WPI");
        natsMsg_Destroy(ack);
    }
    assert_int_equal(natsSubscription_NextMsg(&ack, acks, 0), NATS_TIMEOUT);
    assert_int_equal(read_queue(broker).queued, 2);
}

enum { NODES = 3 };

static jsStreamInfo *read_stream(test_broker *broker, const char *name) {
    jsStreamInfo *stream = NULL;
    assert_int_equal(js_GetStreamInfo(&stream, streams_of(broker), name, NULL, NULL), NATS_OK);
    return stream;
}

// Waits until every node has the stream, and returns the number of its leader.
static int await_replicas(test_broker *broker, const char *name) {
    for (double deadline = seconds_now() + MAX_WAIT_SECONDS;; sleep_seconds(0.05)) {
        jsStreamInfo *stream = read_stream(broker, name);
        const jsClusterInfo *nodes = stream->Cluster;
        int current = 0, leader = nodes->Leader ? nodes->Leader[strlen("node")] - '0' : -1;
        for (int i = 0; i < nodes->ReplicasLen; i++)
            current += nodes->Replicas[i]->Current;
        jsStreamInfo_Destroy(stream);
        if (current == NODES - 1 && leader >= 0)
            return leader;
        assert_true(seconds_now() < deadline);
    }
}

static void replicas_carry_a_job_through_the_loss_of_a_node(void **state) {
    test_broker *nodes[NODES], all = {0};
    int ports[NODES] = {free_port(), free_port(), free_port()};
    for (int i = 0; i < NODES; i++) {
        nodes[i] = broker_reserve();
        broker_launch_configured(
            nodes[i],
            text("server_name: node%d\njetstream {}\ncluster {name: test, listen: "
                 "\"127.0.0.1:%d\", routes: [\"nats://127.0.0.1:%d\", \"nats://127.0.0.1:%d\"]}",
                 i, ports[i], ports[(i + 1) % NODES], ports[(i + 2) % NODES]));
        all.url = i ? text("%s,%s", all.url, nodes[i]->url) : nodes[i]->url;
    }
    test_server *server =
        serve_cluster_with(&all, WORDS("--nats-replicas", "3", "--redelivery", "2"));
    const char *path = start_job(server, MEDIUM_N, false);
    await_metric(server, "broker_connected", 1);
    await_replicas(nodes[0], "NQUEENS_RESULTS");
    int leader = await_replicas(nodes[0], UNITS);
    process *worker = worker_start_with(&all, WORDS(SLOW));
    freeze_in_mid_unit(nodes[0], worker, 1);
    broker_kill(nodes[leader]);
    process_signal(worker, SIGCONT);
    await_count(server, path);
}

int main(void) {
    need_broker();
    const struct CMUnitTest tests[] = {
        cluster_test(acknowledges_its_units_after_cut_connections),
        cluster_test(renews_its_unit_through_five_cut_connections),
        cluster_test(counts_a_unit_once_however_often_it_is_delivered),
        cluster_test(never_acknowledges_another_unit_after_the_brokers_restart),
        cluster_test(replicas_carry_a_job_through_the_loss_of_a_node),
    };
    return finish_cluster_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
