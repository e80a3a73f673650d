#include "http/clients.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "work/work.h"

// Slots kept free for new clients, such as a health check.
enum { SPARE_SLOTS = 16 };
// What one sweep discards of a lingering socket, at most.
enum { DISCARD_BYTES = 32 << 10, DISCARDS_PER_SWEEP = 128 };

static void close_client(clients *self, client *victim) {
    client_disconnect(victim);
    victim->closing = true;
    self->closing++;
}

static void make_room(clients *self) {
    while (self->count - self->closing + SPARE_SLOTS > self->limit) {
        client *oldest = NULL;
        double earliest = INFINITY;
        for (list_node *node = self->all.next; node != &self->all; node = node->next) {
            client *each = (client *)node;
            double since = each->awaited_since;
            if (!each->closing && since < earliest) {
                oldest = each;
                earliest = since;
            }
        }
        if (!oldest)
            return;
        close_client(self, oldest);
    }
}

client *clients_add(clients *self, int socket, double timeout_s) {
    client *added = calloc(1, sizeof *added);
    if (!added) {
        (void)shutdown(socket, SHUT_RDWR);
        return NULL;
    }
    added->socket = socket;
    client_await(added, timeout_s);
    pthread_mutex_lock(&self->lock);
    self->count++;
    make_room(self);
    insque(added, &self->all);
    pthread_mutex_unlock(&self->lock);
    return added;
}

static void forget(clients *self, client *gone) {
    remque(gone);
    self->count--;
    self->closing -= gone->closing;
    if (gone->lingering)
        (void)close(gone->socket);
    free(gone);
}

void clients_remove(clients *self, client *gone) {
    if (!gone)
        return;
    pthread_mutex_lock(&self->lock);
    int copy = gone->has_unread_body ? fcntl(gone->socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy >= 0) {
        gone->socket = copy;
        gone->lingering = true;
    } else {
        forget(self, gone);
    }
    pthread_mutex_unlock(&self->lock);
}

// False once the client has closed its side.
static bool discard_input(int socket) {
    char ignored[DISCARD_BYTES];
    ssize_t size = 1;
    for (int i = 0; i < DISCARDS_PER_SWEEP && size > 0; i++)
        size = recv(socket, ignored, sizeof ignored, MSG_DONTWAIT);
    return size > 0 || (size < 0 && errno == EAGAIN);
}

unsigned clients_count(clients *self) {
    pthread_mutex_lock(&self->lock);
    unsigned count = self->count;
    pthread_mutex_unlock(&self->lock);
    return count;
}

void clients_sweep(clients *self) {
    double now = monotonic_seconds();
    pthread_mutex_lock(&self->lock);
    make_room(self); // libmicrohttpd accepts nothing at its limit, so clients_add may never come
    for (list_node *node = self->all.next; node != &self->all;) {
        client *each = (client *)node;
        node = node->next;
        if (!each->closing && each->deadline < now)
            close_client(self, each);
        if (each->lingering && (each->closing || !discard_input(each->socket)))
            forget(self, each);
    }
    pthread_mutex_unlock(&self->lock);
}

void clients_close(clients *self) {
    for (list_node *node = self->all.next; node != &self->all;) {
        client *each = (client *)node;
        node = node->next;
        forget(self, each);
    }
}

void client_await(client *self, double timeout_s) {
    double now = monotonic_seconds();
    self->deadline = now + timeout_s;
    self->awaited_since = now;
}

void client_hold_until(client *self, double deadline) {
    self->awaited_since = INFINITY;
    self->deadline = deadline;
}

void client_disconnect(const client *self) {
    // On Linux this drops the connection with a reset, and leaves the descriptor to its owner.
    const struct sockaddr nowhere = {.sa_family = AF_UNSPEC};
    if (!self->close_means_complete || connect(self->socket, &nowhere, sizeof nowhere) != 0)
        (void)shutdown(self->socket, SHUT_RDWR); // fails only if the peer has gone already
}
