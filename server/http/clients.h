// Keeps slow and idle clients from holding the connection slots.
//
// libmicrohttpd's own time-out counts only silence, so a byte now and then would outlive it. Here
// each connection has a deadline for what it is doing, and its socket is shut down when that
// passes.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "http/list.h"

typedef struct {
    list_node node;
    int socket;
    _Atomic double deadline;
    // When the server began to wait for it to send or read; INFINITY while the server is at work.
    _Atomic double awaited_since;
    // It is reading a body with no length and no chunks, as HTTP/1.0 proxies do. So it must be cut
    // off with a reset: it would take an orderly close for the end.
    atomic_bool close_means_complete;
    // It was refused before it had sent its body. Closing a socket with unread data resets it, and
    // a client that sends everything before it reads would never see the refusal. So the socket
    // lingers: it is kept open, and what comes is discarded, until the client closes or is overdue.
    bool has_unread_body, lingering;
    bool closing;
} client;

typedef struct {
    pthread_mutex_t lock;
    list_node all;
    unsigned count, closing, limit;
} clients;

// When the slots are nearly full, this closes the client that has been awaited longest.
// Without memory it shuts the socket down and returns NULL.
client *clients_add(clients *self, int socket, double timeout_s);
// Call it before libmicrohttpd closes the socket. NULL is allowed.
void clients_remove(clients *self, client *gone);
unsigned clients_count(clients *self);
// Disconnects those that are overdue, and serves the lingering sockets. Call it often.
void clients_sweep(clients *self);
// Closes the lingering sockets, once libmicrohttpd has stopped.
void clients_close(clients *self);

// The client has this long to send a request, or to read a finished reply.
void client_await(client *self, double timeout_s);
// The client waits for a pool or reads a stream, until this time, which may be INFINITY. Those have
// limits of their own, so it is never closed to make room.
void client_hold_until(client *self, double deadline);
// Breaks the connection. The network thread then reads its end and closes it.
void client_disconnect(const client *self);
