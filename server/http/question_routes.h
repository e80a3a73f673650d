// Carries a question from its text to its reply: read it, try the cache, wait for the pool.
#pragma once

#include "http/exchange.h"

void handle_question(exchange *self);

// Puts the query into `request`. False without memory, which is then answered.
bool copy_query(exchange *self);

// Reads the route's question on this thread. NULL if that has answered the request already, with a
// refusal or a 304.
work *read_question(exchange *self);
