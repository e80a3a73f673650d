// A real nats-server on a free loopback port, and the test's own connection to it, through which it
// looks on or plays a worker. The names and messages are spelt out here, because they are a
// promise.
#pragma once

#include <nats/nats.h>

#include "jobs/job_support.h"

#define UNITS "NQUEENS_UNITS_1"

// Five units or more, in a fraction of a second. A test that must act in mid-count holds one back.
enum { CLUSTER_N = SANITIZED ? 15 : 17 };

typedef struct {
    process *process;
    int port;
    const char *url;
    natsConnection *connection; // once the test has used it
    jsCtx *streams;
    natsSubscription *units;
} test_broker;

// Ends the test program as a skip without nats-server.
void need_broker(void);
int finish_cluster_tests(int failed_tests);

test_broker *broker_reserve(void); // only chooses the port
void broker_launch(test_broker *broker, word_list options);
test_broker *broker_start(void);
// With this text as its configuration file, in place of --jetstream.
void broker_launch_configured(test_broker *broker, const char *configuration);
void broker_kill(test_broker *broker);

// These run with one thread.
test_server *serve_cluster(const test_broker *broker, const char *directory,
                           const char *redelivery);
test_server *serve_cluster_with(const test_broker *broker, word_list options);
process *worker_start_with(const test_broker *broker, word_list options);
process *worker_start(const test_broker *broker, const char *name);
void worker_stop(process *worker);
// Stops it with SIGSTOP at a moment when it holds a unit, so that `held` are held in all.
void freeze_in_mid_unit(test_broker *broker, process *worker, long held);
// A test's teardown: stops its workers, which must end cleanly, and its brokers.
int stop_cluster(void **state);
#define cluster_test(function) cmocka_unit_test_teardown(function, stop_cluster)

typedef struct {
    long queued;      // in the stream, held or not
    long held;        // by workers
    long redelivered; // of those
    double redelivery_s;
} queue_state;
// The test's own connection, made at the first call.
jsCtx *streams_of(test_broker *broker);
queue_state read_queue(test_broker *broker);
void await_queued(test_broker *broker, long units);
void await_held(test_broker *broker, long units);

// Takes a unit as a worker would.
natsMsg *take_unit(test_broker *broker);
const cJSON *body_of(const natsMsg *message);
void publish(test_broker *broker, const char *subject, const char *body);
// Publishes the unit's order with `changes` (JSON with ' for ") laid over it, as a result.
void report(test_broker *broker, const natsMsg *unit, const char *changes);
// Sees every result from now on, and takes none from the server.
natsSubscription *watch_results(test_broker *broker);
natsSubscription *watch_subject(test_broker *broker, const char *subject);
natsMsg *next_message(natsSubscription *watched);
