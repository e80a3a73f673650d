// Brokers as operators set them up: with limits, with permissions, and with streams that exist.
#include "cluster/cluster_support.h"

// Clients without a login become a user with these settings, in an account with these limits.
#define ACCOUNT(limits, settings)                                                                  \
    "jetstream {}\nno_auth_user: u\naccounts {A {jetstream {" limits                               \
    "}, users: [{user: u, password: p, " settings "}]}}"

static test_broker *broker_with(const char *configuration) {
    test_broker *broker = broker_reserve();
    broker_launch_configured(broker, configuration);
    return broker;
}

// Two jobs, with a restart between them, since a broker may be too full to create what it has.
static void assert_counts(test_broker *broker) {
    const char *directory = scratch_directory();
    worker_start_with(broker, WORDS("--threads", "3"));
    for (int unique = 0; unique < 2; unique++) {
        test_server *server = serve_cluster(broker, directory, unique ? "30" : NULL);
        await_count(server, start_job(server, 12, unique));
        server_stop(server);
    }
    stop_cluster(NULL);
}

static void fits_the_brokers_limits(void **state) {
    word_list configurations =
        WORDS("jetstream {max_memory_store: 0}",
              "jetstream {max_memory_store: 1MB, max_file_store: 0, limits {max_ack_pending: "
              "10000, max_request_batch: 2}}",
              ACCOUNT("max_bytes_required: true, mem_max_stream_bytes: 1MB, disk_max_stream_bytes: "
                      "1MB, max_ack_pending: 100, max_streams: 2, max_consumers: 1",
                      ""),
              ACCOUNT("", "permissions {subscribe: \"_INBOX.>\", publish: [\"nqueens.>\", "
                          "\"$JS.API.>\", \"$JS.ACK.>\"]}"));
    for (; *configurations; configurations++)
        assert_counts(broker_with(*configurations));
}

static void add_stream(test_broker *broker, const char *name, const char *subjects,
                       jsStreamConfig stream) {
    stream.Name = name;
    stream.Subjects = &subjects;
    stream.SubjectsLen = 1;
    stream.Retention = js_WorkQueuePolicy;
    stream.Storage = js_MemoryStorage;
    assert_int_equal(js_AddStream(NULL, streams_of(broker), &stream, NULL, NULL), NATS_OK);
}

static void uses_the_streams_of_release_1_0_on_a_full_broker(void **state) {
    test_broker *broker = broker_with("jetstream {max_memory_store: 65MB, max_file_store: 0}");
    add_stream(broker, UNITS, "nqueens.units.1.>", (jsStreamConfig){.MaxMsgSize = 2048});
    add_stream(
        broker, "NQUEENS_RESULTS", "nqueens.results.*",
        (jsStreamConfig){.MaxMsgSize = 2048, .MaxBytes = 64 << 20, .MaxAge = 604800000000000});
    assert_counts(broker);
}

static void assert_waits(test_broker *broker, word_list options, const char *reason) {
    test_server *server = serve_cluster_with(broker, options);
    await_detail(server, start_job(server, 8, false), reason);
    stop_cluster(NULL);
}

static void gives_the_brokers_reason(void **state) {
    word_list none = WORDS(NULL);
    assert_waits(broker_with("jetstream {max_memory_store: 0, max_file_store: 0}"), none,
                 "insufficient storage resources");
    assert_waits(broker_with(ACCOUNT("max_streams: 1", "")), none, "maximum number of streams");
    assert_waits(broker_with(ACCOUNT("", "permissions {publish {deny: \"$JS.API.>\"}}")), none,
                 "check its permissions");
    assert_waits(broker_start(), WORDS("--nats-replicas", "3"), "replicas > 1 not supported");

    test_broker *broker = broker_start();
    add_stream(broker, UNITS, "nqueens.units.1.>", (jsStreamConfig){.MaxMsgSize = 10});
    assert_waits(broker, none, "message size exceeds maximum");
}

int main(void) {
    need_broker();
    const struct CMUnitTest tests[] = {
        cluster_test(fits_the_brokers_limits),
        cluster_test(uses_the_streams_of_release_1_0_on_a_full_broker),
        cluster_test(gives_the_brokers_reason),
    };
    return finish_cluster_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
