// Keeps replies for check_replies.js, in one file for each test program.
#pragma once

#include "client.h"

// A record is a line of JSON, then the request's body and the reply's body, of the sizes it gives.
void record_reply(const http_request *request, const http_reply *reply);
