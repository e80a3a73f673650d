// Makes a user's text safe to repeat.
#pragma once

#include "text/span.h"

// A user's text, fit for a log or an error: escaped, valid UTF-8, and cut at 200 bytes.
enum { MAX_QUOTED = 200 };
typedef struct {
    char text[MAX_QUOTED + 1];
} quoted;
quoted quote(span text);
