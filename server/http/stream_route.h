// Sends /solutions a chunk at a time. The next is made only when the last has been taken.
#pragma once

#include "http/exchange.h"

void handle_stream(exchange *self);

// Call it when the request has ended, however it ended.
void stream_close(exchange *self);
