#include "cluster/tcp_proxy.h"

#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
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
    int listener, broker;
    double delay_s;
    pthread_t thread;
};

static void *relay(void *context) {
    const tcp_proxy *self = context;
    struct pollfd ends[] = {{accept4(self->listener, NULL, NULL, SOCK_CLOEXEC), POLLIN, 0},
                            {self->broker, POLLIN, 0}};
    chunk *first = NULL, **last = &first;
    for (bool is_open = true; is_open || first;) {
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
    close(ends[0].fd);
    return NULL;
}

tcp_proxy *tcp_proxy_start(int own_port, int broker_port, double delay_s) {
    tcp_proxy *self = scratch_memory(sizeof *self);
    *self = (tcp_proxy){.listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0),
                        .broker = raw_connect_to(broker_port),
                        .delay_s = delay_s};
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)own_port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(bind(self->listener, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(self->listener, 1), 0);
    assert_int_equal(pthread_create(&self->thread, NULL, relay, self), 0);
    return self;
}

void tcp_proxy_finish(tcp_proxy *self) {
    pthread_join(self->thread, NULL);
    close(self->listener);
    close(self->broker);
}
