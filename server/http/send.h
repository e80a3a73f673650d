// Puts a reply on the wire, with the headers that every reply has.
#pragma once

#include "http/exchange.h"

// Sends `self->answer`. False if that failed, and the connection must close.
bool response_send(exchange *self);

// Sends `response`, which it takes over and which may be NULL.
bool response_queue(exchange *self, unsigned status, const char *content_type,
                    struct MHD_Response *response);
