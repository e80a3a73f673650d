// Finds the name that a mistyped word was meant to be.
#pragma once

#include "text/span.h"

// The index of the name that takes the fewest edits to reach from `word`, or `count` if none is a
// near miss: at most one edit for every three letters. NULL names are skipped.
size_t nearest_name(span word, const char *const *names, size_t count);
