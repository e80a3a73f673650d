#include "cluster/cluster_support.h"

#include <signal.h>

#define assert_nats(call) assert_int_equal(call, NATS_OK)

enum { MAX_PARTS = 16, MAX_WAIT_MS = (int)MAX_WAIT_SECONDS * 1000 };

static test_broker *brokers[MAX_PARTS];
static process *workers[MAX_PARTS];
static test_server *servers[MAX_PARTS];
static natsSubscription *watches[MAX_PARTS];
static natsMsg *messages[64 * MAX_PARTS];
static size_t broker_count, worker_count, server_count, watch_count, message_count;

void need_broker(void) {
    setenv("PATH", text("%s:/usr/sbin", getenv("PATH")), 1);
    skip_all_unless("command -v nats-server");
}

int finish_cluster_tests(int failed_tests) {
    nats_CloseAndWait(1000);
    return finish_http_tests(failed_tests);
}

test_broker *broker_reserve(void) {
    test_broker *broker = brokers[broker_count++] = scratch_memory(sizeof *broker);
    broker->port = free_port();
    broker->url = text("nats://127.0.0.1:%d", broker->port);
    return broker;
}

void broker_launch(test_broker *broker, word_list options) {
    const char *arguments[MAX_PARTS] = {
        "--addr", "127.0.0.1", "--port", text("%d", broker->port), "-sd", scratch_directory()};
    for (size_t count = 6; *options; options++)
        arguments[count++] = *options;
    broker->process = process_start((launch){.program = "nats-server", .arguments = arguments});
    process_await_errors(broker->process, "Server is ready");
}

test_broker *broker_start(void) {
    test_broker *broker = broker_reserve();
    broker_launch(broker, WORDS("--jetstream"));
    return broker;
}

void broker_kill(test_broker *broker) {
    natsSubscription_Destroy(broker->units);
    jsCtx_Destroy(broker->streams);
    natsConnection_Destroy(broker->connection);
    if (broker->process) {
        process_signal(broker->process, SIGKILL);
        process_wait(broker->process);
    }
    *broker = (test_broker){.port = broker->port, .url = broker->url};
}

void broker_launch_configured(test_broker *broker, const char *configuration) {
    const char *path = text("%s/broker.conf", scratch_directory());
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fputs(configuration, file);
    assert_int_equal(fclose(file), 0);
    broker_launch(broker, WORDS("--config", path));
}

static word_list joined(word_list first, word_list second) {
    const char **words = scratch_memory(MAX_PARTS * sizeof *words), **end = words;
    while (*first)
        *end++ = *first++;
    while (*second)
        *end++ = *second++;
    return words;
}

test_server *serve_cluster_with(const test_broker *broker, word_list options) {
    word_list usual = WORDS("--threads", "1", "--log", "off", "--nats", broker->url);
    return servers[server_count++] = server_start(joined(usual, options), NULL);
}

test_server *serve_cluster(const test_broker *broker, const char *directory,
                           const char *redelivery) {
    return serve_cluster_with(broker,
                              WORDS("--data-dir", directory ? directory : scratch_directory(),
                                    redelivery ? "--redelivery" : NULL, redelivery));
}

process *worker_start_with(const test_broker *broker, word_list options) {
    word_list arguments = joined(WORDS("worker", "--nats", broker->url), options);
    process *worker = workers[worker_count++] = process_start((launch){.arguments = arguments});
    process_await_errors(worker, "counting with");
    return worker;
}

process *worker_start(const test_broker *broker, const char *name) {
    return worker_start_with(broker, WORDS("--threads", "1", "--name", name));
}

void freeze_in_mid_unit(test_broker *broker, process *worker, long held) {
    for (;;) {
        await_held(broker, held);
        process_signal(worker, SIGSTOP);
        sleep_seconds(0.05);
        if (read_queue(broker).held == held)
            return;
        process_signal(worker, SIGCONT);
    }
}

void worker_stop(process *worker) {
    process_signal(worker, SIGTERM);
    assert_int_equal(process_wait(worker), 0);
}

int stop_cluster(void **state) {
    for (size_t i = 0; i < server_count; i++)
        process_signal(servers[i]->process, SIGTERM);
    while (worker_count)
        if (!workers[--worker_count]->ended)
            worker_stop(workers[worker_count]);
    while (server_count)
        if (!servers[--server_count]->stopped)
            server_stop(servers[server_count]);
    while (message_count)
        natsMsg_Destroy(messages[--message_count]);
    while (watch_count)
        natsSubscription_Destroy(watches[--watch_count]);
    while (broker_count)
        broker_kill(brokers[--broker_count]);
    return 0;
}

jsCtx *streams_of(test_broker *broker) {
    if (!broker->connection) {
        assert_nats(natsConnection_ConnectTo(&broker->connection, broker->url));
        assert_nats(natsConnection_JetStream(&broker->streams, broker->connection, NULL));
    }
    return broker->streams;
}

// Waits until a server has made the workers' consumer.
static jsConsumerInfo *read_consumer(test_broker *broker) {
    jsConsumerInfo *consumer = NULL;
    double deadline = seconds_now() + MAX_WAIT_SECONDS;
    while (js_GetConsumerInfo(&consumer, streams_of(broker), UNITS, "workers", NULL, NULL)) {
        assert_true(seconds_now() < deadline);
        sleep_seconds(0.02);
    }
    return consumer;
}

queue_state read_queue(test_broker *broker) {
    jsConsumerInfo *consumer = read_consumer(broker);
    jsStreamInfo *stream = NULL;
    assert_nats(js_GetStreamInfo(&stream, broker->streams, UNITS, NULL, NULL));
    queue_state seen = {(long)stream->State.Msgs, consumer->NumAckPending, consumer->NumRedelivered,
                        (double)consumer->Config->AckWait / 1e9};
    jsStreamInfo_Destroy(stream);
    jsConsumerInfo_Destroy(consumer);
    return seen;
}

static void await_queue(test_broker *broker, bool held, long units) {
    for (double deadline = seconds_now() + MAX_WAIT_SECONDS;; sleep_seconds(0.01)) {
        queue_state seen = read_queue(broker);
        if ((held ? seen.held : seen.queued) == units)
            return;
        if (seconds_now() > deadline)
            fail_msg("%ld units are queued and %ld held; awaited %ld", seen.queued, seen.held,
                     units);
    }
}

void await_queued(test_broker *broker, long units) {
    await_queue(broker, false, units);
}

void await_held(test_broker *broker, long units) {
    await_queue(broker, true, units);
}

static natsMsg *kept(natsMsg *message) {
    assert_true(message_count < LENGTH(messages));
    return messages[message_count++] = message;
}

natsMsg *take_unit(test_broker *broker) {
    if (!broker->units) {
        read_queue(broker);
        jsSubOptions binding;
        assert_nats(jsSubOptions_Init(&binding));
        binding.Stream = UNITS;
        binding.Consumer = "workers";
        assert_nats(js_PullSubscribe(&broker->units, broker->streams, "nqueens.units.1.>",
                                     "workers", NULL, &binding, NULL));
    }
    natsMsgList fetched = {0};
    assert_nats(natsSubscription_Fetch(&fetched, broker->units, 1, MAX_WAIT_MS, NULL));
    natsMsg *unit = kept(fetched.Msgs[0]);
    fetched.Msgs[0] = NULL;
    natsMsgList_Destroy(&fetched);
    return unit;
}

static void delete_json(void *object) {
    cJSON_Delete(object);
}

const cJSON *body_of(const natsMsg *message) {
    return keep(cJSON_Parse(natsMsg_GetData(message)), delete_json);
}

void publish(test_broker *broker, const char *subject, const char *body) {
    read_queue(broker);
    assert_nats(js_Publish(NULL, broker->streams, subject, body, (int)strlen(body), NULL, NULL));
}

void report(test_broker *broker, const natsMsg *unit, const char *changes) {
    cJSON *result = (cJSON *)body_of(unit), *change;
    const char *subject =
        text("nqueens.results.%s", cJSON_GetObjectItem(result, "store")->valuestring);
    const cJSON *overlay = keep(cJSON_Parse(quoted(changes)), delete_json);
    cJSON_ArrayForEach(change, overlay) {
        cJSON_DeleteItemFromObject(result, change->string);
        cJSON_AddItemToObject(result, change->string, cJSON_Duplicate(change, true));
    }
    publish(broker, subject, keep(cJSON_PrintUnformatted(result), free));
}

natsSubscription *watch_subject(test_broker *broker, const char *subject) {
    read_queue(broker);
    assert_nats(natsConnection_SubscribeSync(&watches[watch_count], broker->connection, subject));
    assert_nats(natsConnection_Flush(broker->connection));
    return watches[watch_count++];
}

natsSubscription *watch_results(test_broker *broker) {
    return watch_subject(broker, "nqueens.results.*");
}

natsMsg *next_message(natsSubscription *watched) {
    natsMsg *message = NULL;
    assert_nats(natsSubscription_NextMsg(&message, watched, MAX_WAIT_MS));
    return kept(message);
}
