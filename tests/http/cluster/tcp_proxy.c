#include "cluster/tcp_proxy.h"

#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

#include "harness/harness.h"

typedef struct chunk {
    struct chunk *next;
    double due_at;
    int to;
    ssize_t length;
    char bytes[16384];
} chunk;

struct tcp_proxy {
    int listener;
    struct sockaddr_in broker;
    atomic_bool must_cut;
    double delay_s;
    pthread_t thread;
};

static void relay(tcp_proxy *self, int client, int broker) {
    struct pollfd ends[] = {{client, POLLIN, 0}, {broker, POLLIN, 0}};
    chunk *first = NULL, **last = &first;
    for (bool is_open = true; is_open || first;) {
        is_open = is_open && !atomic_exchange(&self->must_cut, false);
        int ready = poll(ends, is_open ? 2 : 0, 2);
        for (int from = 0; ready > 0 && from < 2; from++) {
            chunk *taken = ends[from].revents ? malloc(sizeof *taken) : NULL;
            if (!taken)
                continue;
            *taken = (chunk){.due_at = seconds_now() + self->delay_s, .to = ends[!from].fd};
            taken->length = read(ends[from].fd, taken->bytes, sizeof taken->bytes);
            is_open &= taken->length > 0;
            *last = taken;
            last = &taken->next;
        }
        while (first && first->due_at <= seconds_now()) {
            chunk *due = first;
            if (due->length > 0)
                send(due->to, due->bytes, (size_t)due->length, MSG_NOSIGNAL);
            first = due->next;
            last = first ? last : &first;
            free(due);
        }
    }
}

static void *accept_clients(void *context) {
    tcp_proxy *self = context;
    for (int client; (client = accept4(self->listener, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        int broker = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (broker >= 0 &&
            connect(broker, (struct sockaddr *)&self->broker, sizeof self->broker) == 0)
            relay(self, client, broker);
        if (broker >= 0)
            close(broker);
        close(client);
    }
    return NULL;
}

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

int listen_on(int port) {
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = loopback(port);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(listener, 1), 0);
    return listener;
}

tcp_proxy *tcp_proxy_start(int own_port, int broker_port, double delay_s) {
    tcp_proxy *self = scratch_memory(sizeof *self);
    *self = (tcp_proxy){
        .listener = listen_on(own_port), .broker = loopback(broker_port), .delay_s = delay_s};
    assert_int_equal(pthread_create(&self->thread, NULL, accept_clients, self), 0);
    return self;
}

void tcp_proxy_cut(tcp_proxy *self) {
    self->must_cut = true;
    for (double deadline = seconds_now() + MAX_WAIT_SECONDS; self->must_cut; sleep_seconds(0.002))
        assert_true(seconds_now() < deadline);
}

void tcp_proxy_finish(tcp_proxy *self) {
    shutdown(self->listener, SHUT_RDWR);
    pthread_join(self->thread, NULL);
    close(self->listener);
}
