// The libmicrohttpd daemon: its settings, and its callbacks turned into exchanges.
#pragma once

#include "http/service.h"

typedef struct http_daemon http_daemon;

// Takes over `listener`. NULL on failure.
http_daemon *daemon_start(service *server, int listener);

// Enforces the clients' deadlines. Call it often.
void daemon_sweep(http_daemon *self);

// The pool must have stopped, because libmicrohttpd aborts if a connection is still suspended.
void daemon_stop(http_daemon *self);
