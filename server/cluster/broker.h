// One connection to the broker, for one thread. It is made when it can be, and made again.
//
// The URL may hold a credential, and libnats quotes it in its messages. So neither it nor they are
// ever shown: only the library's fixed names for its statuses, and the broker's own refusals.
#pragma once

#include <nats/nats.h>

#include "cluster/cluster.h"
#include "cluster/message.h"

#define SECOND_NS INT64_C(1000000000)

enum { MAX_BATCH = 256 }; // messages in one pull request

// The last request for messages. It is open until they have all come, or the broker has ended it.
typedef struct {
    unsigned messages_due;
    int64_t wait_ms;
    uint64_t session;
    double lost_at; // if it is still open then
} pull_request;

typedef struct {
    log_style log;
    natsOptions *settings;
    natsConnection *connection;
    jsCtx *streams;
    natsSubscription *inbox; // of one consumer
    natsInbox *inbox_name;
    subject consumer;    // where its messages are asked for
    unsigned max_batch;  // that the consumer allows
    double redelivery_s; // of the consumer
    pull_request request;
    natsSubscription *overheard;
    jsErrCode code; // see broker_check
    quoted refusal;
    natsStatistics *statistics;
    uint64_t sessions_before; // on earlier connections
    bool announced;
    char last_error[JOB_DETAIL_SIZE * 3 / 4]; // the last that was logged; empty while all is well
} broker;

// `name` shows in the broker's list of connections. Close it even after a failure.
bool broker_init(broker *self, const options *chosen, const char *name,
                 char error[START_ERROR_SIZE]);
void broker_close(broker *self);

// Connects if need be. When libnats has given up for good, this replaces the connection, and
// messages from the old one may then only be destroyed.
bool broker_is_up(broker *self);
bool broker_is_connected(const broker *self); // only looks
// Above 0 once connected, and grows whenever the connection has been made again.
uint64_t broker_session(const broker *self);

// Wraps a call to JetStream that was given `&self->code`. It returns `status`, and keeps the
// broker's reason for broker_report_streams.
natsStatus broker_check(broker *self, natsStatus status);

// These log an error unless it is the last one again, or that all is well. `cause` may be NULL.
void broker_report(broker *self, const char *what, const char *cause);
void broker_report_streams(broker *self, natsStatus status); // of a call to JetStream that failed
void broker_report_ok(broker *self);
// A short wait before trying again.
void broker_back_off(void);

// Reads a consumer's settings and binds to it. The binding survives if the consumer is made anew.
natsStatus broker_bind(broker *self, const char *stream, const char *consumer);
// Asks for up to `most` messages, of which the broker waits only for the first. While the last
// request is open this does nothing, so a slow link does not multiply what is delivered.
natsStatus broker_pull(broker *self, unsigned most, int64_t wait_ms);
// The next message, to be destroyed. NULL if there is none for now, or `status` is or becomes an
// error. After a stall, more may come than were asked for.
natsMsg *broker_next(broker *self, natsStatus *status);

#define ACK_DONE "+ACK"
#define ACK_IN_PROGRESS "+WPI"
#define ACK_DROP "+TERM"
// If an acknowledgement is lost, the broker only delivers the message again.
void broker_ack(const broker *self, const natsMsg *message, const char *ack);
// Sends ACK_DONE, and waits until the broker has it.
natsStatus broker_ack_confirmed(const broker *self, const natsMsg *message);

// Whether any client has published on `watched` since the last call; true if that is unknown.
bool broker_overheard(broker *self, const char *watched);

span message_body(const natsMsg *message);
