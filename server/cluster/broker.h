// One connection to the broker, for one thread. It is made when it can be, and made again.
//
// The URL may hold a credential, and libnats quotes it in its messages. So neither it nor they are
// ever shown: only the library's fixed names for its statuses.
#pragma once

#include <nats/nats.h>

#include "cluster.h"
#include "message.h"

#define SECOND_NS INT64_C(1000000000)

typedef struct {
    log_style log;
    natsOptions *settings;
    natsConnection *connection;
    jsCtx *streams;
    natsSubscription *inbox; // of one consumer
    natsStatistics *statistics;
    uint64_t sessions_before; // on earlier connections
    bool announced;
    char problem[JOB_DETAIL_SIZE / 2]; // the last that was logged; empty while all is well
} broker;

// `name` shows in the broker's list of connections. Close it even after a failure.
bool broker_init(broker *self, const options *chosen, const char *name,
                 char error[JOBS_ERROR_SIZE]);
void broker_close(broker *self);

// Connects if need be. When libnats has given up for good, this replaces the connection, and
// messages from the old one may then only be destroyed.
bool broker_is_up(broker *self);
bool broker_is_connected(const broker *self); // only looks
// Grows whenever the connection has been made again.
uint64_t broker_session(const broker *self);

// Logs a problem if it is news, or that all is well again.
void broker_report(broker *self, const char *problem, natsStatus status);
void broker_report_streams(broker *self, natsStatus status); // of a call to JetStream that failed
void broker_report_well(broker *self);
// A short wait before trying again.
void broker_rest(void);

// Binds to a consumer that exists, unless it is bound already. The consumer may then be made anew.
natsStatus broker_bind(broker *self, const char *stream, const char *consumer, const char *filter);
// Waits for one message, and takes up to `most`. Having none is no error. Destroy the list.
natsStatus broker_fetch(broker *self, natsMsgList *list, unsigned most, int64_t patience_ms);
span message_body(const natsMsg *message);
