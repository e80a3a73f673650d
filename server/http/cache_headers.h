// HTTP caching: which replies browsers and proxies may keep, and the 304 for a copy that is
// current. A reply is `no-store` unless its handler calls one of these first.
#pragma once

#include "http/exchange.h"

// Each gives the coming 200 an ETag. If the request's If-None-Match has that tag, it answers with a
// 304 instead, and returns true.

// For the answer to a question. Does nothing unless the request is a GET or a HEAD and `wanted` may
// be stored. The tag comes from the version and the URL, so a 304 needs no computing.
bool answer_is_unmodified(exchange *self, const work *wanted);
// For a file that is built into the program. The tag comes from its contents.
bool file_is_unmodified(exchange *self, span contents);
