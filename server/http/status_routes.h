// The routes that tell how the server is. They answer on the network thread, never behind solving.
#pragma once

#include "http/exchange.h"

void handle_health(exchange *self);
void handle_ready(exchange *self);
void handle_metrics(exchange *self);
