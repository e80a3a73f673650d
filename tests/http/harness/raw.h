// Plain sockets, for what a well-behaved client never does: trickle, stop reading, send nonsense.
// Replies that are read here are not checked against the specification.
#pragma once

#include "server.h"

// The caller closes the socket.
int raw_connect(const test_server *server);
int raw_connect_to(int port); // on loopback
// False if the server has closed the connection.
bool raw_send(int connection, const char *bytes);
// Sends a GET for `target` on a new connection, and reads nothing.
int raw_get(const test_server *server, const char *target);
// Reads until `marker` has come, and returns all that it read. NULL reads until the server closes.
const char *raw_read_until(int connection, const char *marker);
// Whether the server closes the connection within `seconds`. Discards what it sends.
bool raw_closes(int connection, double seconds);
