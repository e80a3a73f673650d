// Sends /solutions a chunk at a time. A chunk is computed only when the one before has been sent.
#pragma once

#include "http/exchange.h"

void handle_stream(exchange *self);

// Call it when the request has ended, however it ended.
void stream_close(exchange *self);
