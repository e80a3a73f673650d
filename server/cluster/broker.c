#include "cluster/broker.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "process/log.h"

enum {
    MAX_URLS = 16,
    CALL_TIMEOUT_MS = 2000,
    RECONNECT_WAIT_MS = 250,
    PING_INTERVAL_MS = 5000,
    PULL_GRACE_MS = 50,
    BACK_OFF_NS = 200000000,
};

static bool is_url(span url) {
    if (span_starts_with(url, "nats://") || span_starts_with(url, "tls://"))
        url = span_after(url, strcspn(url.data, "/") + 2);
    else if (strstr(url.data, "://"))
        return false;
    const char *credential_end = memrchr(url.data, '@', url.length);
    if (credential_end)
        url = span_after(url, (size_t)(credential_end + 1 - url.data));
    if (url.length && url.data[url.length - 1] == '/')
        url.length--;
    bool has_host = span_cut(&url, span_starts_with(url, "[") ? ']' : ':').length > 0;
    if (span_starts_with(url, ":"))
        url = span_after(url, 1);
    uint64_t port = 1;
    return has_host && (!url.length || span_to_integer(url, &port)) && port >= 1 && port <= 65535;
}

static natsStatus set_urls(natsOptions *settings, const char *list, bool *secure) {
    char *copy = strdup(list), *rest = copy;
    const char *urls[MAX_URLS];
    int count = 0;
    natsStatus status = copy ? NATS_OK : NATS_NO_MEMORY;
    for (; status == NATS_OK && rest && count < MAX_URLS; count++) {
        urls[count] = span_trim(span_of(strsep(&rest, ","))).data;
        *secure |= span_starts_with(span_of(urls[count]), "tls://");
        status = is_url(span_of(urls[count])) ? NATS_OK : NATS_INVALID_ARG;
    }
    if (status == NATS_OK)
        status = rest ? NATS_INVALID_ARG : natsOptions_SetServers(settings, urls, count);
    free(copy);
    return status;
}

static bool is_readable(const char *path) {
    FILE *file = fopen(path, "re");
    return file && fclose(file) == 0;
}

// Returns what is wrong, or NULL.
static const char *set_access(natsOptions *settings, const options *chosen) {
    bool secure = chosen->nats_ca || chosen->nats_cert;
    if (set_urls(settings, chosen->nats, &secure) != NATS_OK)
        return "--nats must be nats://[USER:PASSWORD@ or TOKEN@]HOST[:PORT], the same with tls://, "
               "or several split by commas";
    if (secure && natsOptions_SetSecure(settings, true) != NATS_OK)
        return "this libnats has no TLS";
    if (chosen->nats_ca && natsOptions_LoadCATrustedCertificates(settings, chosen->nats_ca))
        return "--nats-ca must be a readable PEM file of certificates";
    if (chosen->nats_key && !chosen->nats_cert)
        return "--nats-key needs --nats-cert";
    if (chosen->nats_cert &&
        natsOptions_LoadCertificatesChain(settings, chosen->nats_cert,
                                          chosen->nats_key ? chosen->nats_key : chosen->nats_cert))
        return "--nats-cert and --nats-key must be readable PEM files of a certificate and its key";
    if (chosen->nats_creds &&
        (!is_readable(chosen->nats_creds) ||
         natsOptions_SetUserCredentialsFromFiles(settings, chosen->nats_creds, NULL)))
        return "--nats-creds must be a readable file of NATS credentials";
    return NULL;
}

// Without a handler libnats prints these itself. Each also shows as a call that fails.
static void ignore_error(natsConnection *connection, natsSubscription *inbox, natsStatus status,
                         void *context) {
    (void)connection, (void)inbox, (void)status, (void)context;
}

static bool set_behaviour(natsOptions *settings, const char *name) {
    return !natsOptions_SetName(settings, name) &&
           !natsOptions_SetTimeout(settings, CALL_TIMEOUT_MS) &&
           !natsOptions_SetWriteDeadline(settings, CALL_TIMEOUT_MS) &&
           !natsOptions_SetMaxReconnect(settings, -1) &&
           !natsOptions_SetReconnectWait(settings, RECONNECT_WAIT_MS) &&
           !natsOptions_SetPingInterval(settings, PING_INTERVAL_MS) &&
           !natsOptions_SetFailRequestsOnDisconnect(settings, true) &&
           !natsOptions_SetErrorHandler(settings, ignore_error, NULL);
}

bool broker_init(broker *self, const options *chosen, const char *name,
                 char error[START_ERROR_SIZE]) {
    *self = (broker){.log = chosen->log};
    bool started = !natsOptions_Create(&self->settings) &&
                   !natsStatistics_Create(&self->statistics) && set_behaviour(self->settings, name);
    const char *fault = started ? set_access(self->settings, chosen) : "cannot start libnats";
    if (fault)
        (void)snprintf(error, START_ERROR_SIZE, "%s", fault);
    return !fault;
}

static void disconnect(broker *self) {
    natsSubscription_Destroy(self->inbox);
    natsInbox_Destroy(self->inbox_name);
    jsCtx_Destroy(self->streams);
    natsConnection_Destroy(self->connection);
    self->inbox = NULL;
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
    if (status != NATS_OK)
        broker_report(self, "cannot reach the broker", status);
    return status == NATS_OK;
}

uint64_t broker_session(const broker *self) {
    uint64_t reconnects = 0;
    if (self->connection && !natsConnection_GetStats(self->connection, self->statistics))
        (void)natsStatistics_GetCounts(self->statistics, NULL, NULL, NULL, NULL, &reconnects);
    return self->sessions_before + reconnects;
}

void broker_report(broker *self, const char *last_error, natsStatus status) {
    char text[sizeof self->last_error];
    (void)snprintf(text, sizeof text, status ? "%s (%s)" : "%s", last_error,
                   natsStatus_GetText(status));
    if (strcmp(text, self->last_error) != 0)
        log_event(self->log, "%s; waiting", text);
    memcpy(self->last_error, text, sizeof text);
}

void broker_report_streams(broker *self, natsStatus status) {
    if (!broker_is_connected(self))
        broker_report(self, "cannot reach the broker", NATS_NO_SERVER);
    else if (status == NATS_NO_RESPONDERS)
        broker_report(self, "the broker does not serve the streams; it needs --jetstream", NATS_OK);
    else
        broker_report(self, "cannot use the broker's streams", status);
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
    if (self->inbox)
        return NATS_OK;
    (void)snprintf(self->consumer.text, sizeof self->consumer.text,
                   "$JS.API.CONSUMER.MSG.NEXT.%s.%s", stream, consumer);
    natsStatus status = self->inbox_name ? NATS_OK : natsInbox_Create(&self->inbox_name);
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
static natsStatus read_end_status(natsMsg *ending) {
    const char *code = "";
    (void)natsMsgHeader_Get(ending, "Status", &code);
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
        *status = got == NATS_OK ? read_end_status(message) : got;
        natsMsg_Destroy(message);
    }
    return NULL;
}

void broker_ack(const broker *self, const natsMsg *message, const char *ack) {
    (void)natsConnection_PublishString(self->connection, natsMsg_GetReply(message), ack);
}

span message_body(const natsMsg *message) {
    return (span){natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message)};
}
