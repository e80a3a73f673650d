#include "cluster/broker.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "cluster/broker_options.h"
#include "process/log.h"

enum { PULL_GRACE_MS = 50, BACK_OFF_NS = 200000000 };

bool broker_init(broker *self, const options *chosen, const char *name,
                 char error[START_ERROR_SIZE]) {
    *self = (broker){.log = chosen->log};
    const char *fault =
        natsOptions_Create(&self->settings) || natsStatistics_Create(&self->statistics)
            ? "cannot start libnats"
            : broker_options_apply(self->settings, chosen, name);
    if (fault)
        (void)snprintf(error, START_ERROR_SIZE, "%s", fault);
    return !fault;
}

static void disconnect(broker *self) {
    natsSubscription_Destroy(self->inbox);
    natsSubscription_Destroy(self->overheard);
    natsInbox_Destroy(self->inbox_name);
    jsCtx_Destroy(self->streams);
    natsConnection_Destroy(self->connection);
    self->inbox = self->overheard = NULL;
    self->inbox_name = NULL;
    self->streams = NULL;
    self->connection = NULL;
}

void broker_close(broker *self) {
    disconnect(self);
    natsStatistics_Destroy(self->statistics);
    natsOptions_Destroy(self->settings);
    (void)nats_CloseAndWait(CALL_TIMEOUT_MS); // at worst its threads end with the process
}

static natsStatus connect_anew(broker *self) {
    jsOptions stream_options;
    disconnect(self);
    natsStatus status = jsOptions_Init(&stream_options);
    stream_options.Wait = CALL_TIMEOUT_MS;
    if (status == NATS_OK)
        status = natsConnection_Connect(&self->connection, self->settings);
    if (status == NATS_OK)
        status = natsConnection_JetStream(&self->streams, self->connection, &stream_options);
    if (status != NATS_OK)
        disconnect(self);
    return status;
}

bool broker_is_connected(const broker *self) {
    return natsConnection_Status(self->connection) == NATS_CONN_STATUS_CONNECTED;
}

bool broker_is_up(broker *self) {
    natsStatus status = NATS_OK;
    if (natsConnection_IsClosed(self->connection)) {
        self->sessions_before = broker_session(self) + 1;
        status = connect_anew(self);
    } else if (!broker_is_connected(self)) {
        status = NATS_NO_SERVER;
    }
    if (status == NATS_CONNECTION_AUTH_FAILED)
        broker_report(self, "the broker refuses the login in --nats or --nats-creds",
                      natsStatus_GetText(status));
    else if (status == NATS_ERR)
        broker_report(self,
                      "cannot log in to the broker: --nats-creds is no credentials file with LF "
                      "line endings, or the broker takes no more connections",
                      NULL);
    else if (status != NATS_OK)
        broker_report(self, "cannot reach the broker", natsStatus_GetText(status));
    return status == NATS_OK;
}

uint64_t broker_session(const broker *self) {
    uint64_t reconnects = 0;
    if (self->connection && !natsConnection_GetStats(self->connection, self->statistics))
        (void)natsStatistics_GetCounts(self->statistics, NULL, NULL, NULL, NULL, &reconnects);
    return self->sessions_before + reconnects;
}

static void note_refusal(broker *self, const char *reason) {
    self->refusal = quote(span_of(reason));
}

// When a call has a JetStream code, the library's last error is "(FILE:LINE): " and the broker's
// own words, so it holds no URL.
natsStatus broker_check(broker *self, natsStatus status) {
    const char *error = status != NATS_OK && self->code ? nats_GetLastError(NULL) : NULL;
    const char *reason = error && status == NATS_ERR ? strstr(error, "): ") : NULL;
    note_refusal(self, reason ? reason + strlen("): ") : "");
    return status;
}

static bool was_denied_a_subject(const broker *self) {
    const char *unread = NULL;
    return natsConnection_GetLastError(self->connection, &unread) == NATS_NOT_PERMITTED;
}

void broker_report(broker *self, const char *what, const char *cause) {
    char text[sizeof self->last_error];
    (void)snprintf(text, sizeof text, cause ? "%s (%s)" : "%s", what, cause);
    if (strcmp(text, self->last_error) != 0)
        log_event(self->log, "%s; waiting", text);
    memcpy(self->last_error, text, sizeof text);
}

void broker_report_streams(broker *self, natsStatus status) {
    const char *cause = natsStatus_GetText(status);
    if (!broker_is_connected(self))
        broker_report(self, "cannot reach the broker", natsStatus_GetText(NATS_NO_SERVER));
    else if (status == NATS_NO_RESPONDERS)
        broker_report(
            self, "the broker does not serve the streams; it needs --jetstream, and their subjects",
            NULL);
    else if (status == NATS_TIMEOUT && was_denied_a_subject(self))
        broker_report(
            self,
            "the broker does not answer, and denies this user some subject: check its permissions",
            NULL);
    else if (status == NATS_TIMEOUT)
        broker_report(
            self, "the broker's streams do not answer; a node that holds them may be down", cause);
    else
        broker_report(self, "cannot use the broker's streams",
                      status == NATS_ERR && self->refusal.text[0] ? self->refusal.text : cause);
}

void broker_report_ok(broker *self) {
    if (self->last_error[0] || !self->announced)
        log_event(self->log, "connected to the broker");
    self->last_error[0] = '\0';
    self->announced = true;
}

void broker_back_off(void) {
    (void)nanosleep(&(struct timespec){.tv_nsec = BACK_OFF_NS}, NULL);
}

// This pulls through JetStream's subjects, not with the fetch calls of libnats. Those ask again
// while a request is open, and in 3.4 they then write past their array as the late messages come.
natsStatus broker_bind(broker *self, const char *stream, const char *consumer) {
    jsConsumerInfo *about = NULL;
    natsStatus status = broker_check(
        self, js_GetConsumerInfo(&about, self->streams, stream, consumer, NULL, &self->code));
    if (status != NATS_OK)
        return status;
    int64_t max_batch = about->Config->MaxRequestBatch;
    self->max_batch = max_batch > 0 && max_batch < MAX_BATCH ? (unsigned)max_batch : MAX_BATCH;
    self->redelivery_s = (double)about->Config->AckWait / (double)SECOND_NS;
    jsConsumerInfo_Destroy(about);
    if (self->inbox)
        return NATS_OK;
    (void)snprintf(self->consumer.text, sizeof self->consumer.text,
                   "$JS.API.CONSUMER.MSG.NEXT.%s.%s", stream, consumer);
    status = self->inbox_name ? NATS_OK : natsInbox_Create(&self->inbox_name);
    return status ? status
                  : natsConnection_SubscribeSync(&self->inbox, self->connection, self->inbox_name);
}

// With both no_wait and a time limit the broker waits for a first message, but not for a full
// batch.
natsStatus broker_pull(broker *self, unsigned most, int64_t wait_ms) {
    double now = monotonic_seconds();
    uint64_t session = broker_session(self);
    pull_request *request = &self->request;
    if (request->messages_due && request->session == session && now < request->lost_at)
        return NATS_OK;
    most = most < self->max_batch ? most : self->max_batch;
    char body[96];
    (void)snprintf(body, sizeof body, "{\"batch\":%u,\"no_wait\":true,\"expires\":%" PRId64 "}",
                   most, wait_ms * (SECOND_NS / 1000));
    natsStatus status = natsConnection_PublishRequestString(self->connection, self->consumer.text,
                                                            self->inbox_name, body);
    *request = (pull_request){status == NATS_OK ? most : 0, wait_ms, session,
                              now + (double)(wait_ms + CALL_TIMEOUT_MS) / 1000};
    return status;
}

// The broker ends a request with a code: 404 and 408 say only that it has no more messages.
static natsStatus read_end_status(broker *self, natsMsg *ending) {
    const char *code = "", *reason = "";
    (void)natsMsgHeader_Get(ending, "Status", &code);
    (void)natsMsgHeader_Get(ending, "Description", &reason);
    note_refusal(self, reason);
    return code && (strcmp(code, "404") == 0 || strcmp(code, "408") == 0) ? NATS_OK : NATS_ERR;
}

natsMsg *broker_next(broker *self, natsStatus *status) {
    pull_request *request = &self->request;
    while (*status == NATS_OK) {
        natsMsg *message = NULL;
        natsStatus got = natsSubscription_NextMsg(
            &message, self->inbox, request->messages_due ? request->wait_ms + PULL_GRACE_MS : 0);
        if (got == NATS_TIMEOUT)
            break;
        if (got == NATS_OK && natsMsg_GetReply(message)) {
            request->messages_due -= request->messages_due > 0;
            return message;
        }
        request->messages_due = 0;
        *status = got == NATS_OK ? read_end_status(self, message) : got;
        natsMsg_Destroy(message);
    }
    return NULL;
}

void broker_ack(const broker *self, const natsMsg *message, const char *ack) {
    (void)natsConnection_PublishString(self->connection, natsMsg_GetReply(message), ack);
}

natsStatus broker_ack_confirmed(const broker *self, const natsMsg *message) {
    natsMsg *confirmation = NULL;
    natsStatus status = natsConnection_RequestString(
        &confirmation, self->connection, natsMsg_GetReply(message), ACK_DONE, CALL_TIMEOUT_MS);
    natsMsg_Destroy(confirmation);
    return status;
}

// The subscription ends after one message, so heavy traffic on the subject costs nothing here.
bool broker_overheard(broker *self, const char *watched) {
    if (was_denied_a_subject(self))
        return true;
    natsMsg *message = NULL;
    if (self->overheard && natsSubscription_NextMsg(&message, self->overheard, 0) == NATS_TIMEOUT)
        return false;
    natsMsg_Destroy(message);
    natsSubscription_Destroy(self->overheard);
    self->overheard = NULL;
    if (natsConnection_SubscribeSync(&self->overheard, self->connection, watched) == NATS_OK)
        (void)natsSubscription_AutoUnsubscribe(self->overheard, 1); // else it ends at the next call
    return true;
}

span message_body(const natsMsg *message) {
    return (span){natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message)};
}
