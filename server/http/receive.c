#include "http/receive.h"

#include <inttypes.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>

#include "http/routes.h"
#include "http/stream_route.h"
#include "process/log.h"

// A proxy's request line may hold a whole URL.
static span without_authority(span path) {
    if (!span_starts_with(path, "http://") && !span_starts_with(path, "https://"))
        return path;
    for (int slash = 0; slash < 3; slash++)
        span_cut(&path, '/');
    return path.data[-1] == '/' ? (span){path.data - 1, path.length + 1} : span_of("/");
}

exchange *exchange_open(service *whole, clients *all, struct MHD_Connection *connection,
                        client *from, const char *target) {
    size_t length = strlen(target);
    exchange *self = calloc(1, sizeof *self + length + 1);
    if (!self)
        return NULL;
    self->service = whole;
    self->pool = whole->pool;
    self->clients = all;
    self->connection = connection;
    self->client = from;
    self->waiter.arrived_at = monotonic_seconds();
    self->next = route_dispatch;
    self->query = (span){memcpy(self->target, target, length + 1), length};
    self->path = without_authority(url_decode(span_cut(&self->query, '?'), false, self->target));
    route_find(self);
    client_await(from, whole->options->client_timeout_s);
    return self;
}

// A caller's own id is kept if it is plain, so that one id can follow a request through proxies.
static void choose_id(exchange *self) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";
    span given = span_of(exchange_header(self, "X-Request-Id"));
    if (given.length && given.length <= MAX_REQUEST_ID && strspn(given.data, plain) == given.length)
        memcpy(self->id, given.data, given.length + 1);
    else
        (void)snprintf(self->id, sizeof self->id, "%016" PRIx64,
                       (uint64_t)atomic_fetch_add(&self->service->next_request_id, 1));
}

static reply *refuse_large_body(void) {
    return refuse(ERROR_TOO_LARGE, NULL,
                  "The body passes %d MiB. Use a shorter form of the board, such as a list of "
                  "columns.",
                  MAX_BODY_BYTES >> 20);
}

void receive_headers(exchange *self, const char *method_name, const char *version) {
    self->begun = true;
    atomic_fetch_add(&self->service->requests_open, 1);
    choose_id(self);
    (void)snprintf(self->method_name, sizeof self->method_name, "%s", method_name);
    self->method = method_named(method_name);
    self->lacks_chunks = strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
    self->request.labelled_json =
        span_starts_with(span_of(exchange_header(self, "Content-Type")), "application/json");

    // The buffer grows as bytes come, so a mere promise of a large body holds no memory.
    uint64_t length;
    if (exchange_header(self, "Transfer-Encoding") ||
        !span_to_integer(span_trim(span_of(exchange_header(self, "Content-Length"))), &length))
        length = MAX_BODY_BYTES;
    if (length > MAX_BODY_BYTES)
        exchange_answer(self, refuse_large_body());
    // Small bodies stay out of the uploads' share, so large ones cannot crowd them out.
    budget *charged =
        length <= MAX_SMALL_BODY_BYTES ? &self->service->memory : &self->service->uploads;
    self->request.body = (buffer){.budget = &charged->hooks, .maximum = length};
}

// No reply can be sent in mid-upload, so after a refusal the rest is read and dropped.
void receive_body(exchange *self, const char *data, size_t length) {
    if (self->answer || self->method != METHOD_POST)
        return;
    buffer *body = &self->request.body;
    buffer_add(body, data, length);
    if (body->status == BUFFER_OK)
        return;
    exchange_answer(self,
                    body->status == BUFFER_TOO_LARGE ? refuse_large_body() : reply_out_of_memory());
    buffer_free(body);
}

static void describe_client(const exchange *self, char *text, socklen_t size) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(self->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    const struct sockaddr *address = info ? info->client_addr : NULL;
    socklen_t length = address && address->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6)
                                                                 : sizeof(struct sockaddr_in);
    if (!address || getnameinfo(address, length, text, size, NULL, 0, NI_NUMERICHOST) != 0)
        (void)snprintf(text, size, "-");
}

static void write_log(const exchange *self, request_record record) {
    char address[64];
    describe_client(self, address, sizeof address);
    // Only the API's own parameters are logged: any other might be a credential, sent by mistake.
    buffer target = {.maximum = 2 * (size_t)MAX_QUOTED};
    buffer_add(&target, self->path.data,
               self->path.length > MAX_QUOTED ? MAX_QUOTED + 1 : self->path.length);
    buffer_add_text(&target, "?");
    query_copy(self->query, ~0U, &target);
    record.client = address;
    record.target = (span){target.data, target.length ? target.length - 1 : 0};
    log_style style = self->service->options->log;
    if (style != LOG_OFF)
        log_request(style, &record);
    if (record.status == 500)
        log_event(style, "internal error in request %s for %s", self->id,
                  quote(record.target).text);
    buffer_free(&target);
}

static void record(const exchange *self, bool complete) {
    request_record ended = {.id = self->id,
                            .method = span_of(self->method_name),
                            .status = self->status ? self->status : STATUS_CLIENT_LEFT,
                            .bytes = self->bytes_sent,
                            .elapsed_s = monotonic_seconds() - self->waiter.arrived_at,
                            .complete = complete};
    metrics_record(self->service->metrics, self->route ? self->route->pattern : "other",
                   ended.status, ended.elapsed_s);
    if (self->service->options->log != LOG_OFF || ended.status == 500)
        write_log(self, ended);
}

void exchange_close(exchange *self, bool complete) {
    stream_close(self);
    if (self->begun) {
        record(self, complete);
        atomic_fetch_sub(&self->service->requests_open, 1);
    }
    client_await(self->client, self->service->options->client_timeout_s);
    request_text_free(&self->request);
    reply_release(self->answer);
    work_release(self->waiter.done);
    work_release(self->work);
    free(self);
}
