// Puts a reply on the wire, with the headers that every reply has.
#pragma once

#include "http/exchange.h"

// Sends `self->answer`. False if that failed, and the connection must close.
bool send_answer(exchange *self);

// Sends `response`, which it takes over and which may be NULL.
bool send_response(exchange *self, unsigned status, const char *content_type,
                   struct MHD_Response *response);
