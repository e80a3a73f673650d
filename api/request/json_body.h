// Reads parameters from a JSON object.
#pragma once

#include "request/parameters.h"

// Strings are decoded in place, and the values point into `text`.
void json_body_read(char *text, size_t length, const nq_budget *budget, parameters *given);
