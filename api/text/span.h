// Text from outside: it has a length, since it may hold any byte.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *data;
    size_t length;
} span;

span span_of(const char *text); // NULL gives an empty span
span span_trim(span text);
span span_after(span text, size_t skipped);
bool span_equal(span one, span other);

// These two ignore case.
bool span_is(span text, const char *word);
bool span_starts_with(span text, const char *word);

// Removes and returns what precedes the first `separator`, which is dropped. Takes all if there is
// none.
span span_cut(span *rest, char separator);

// Decimal digits only. A value beyond 64 bits reads as UINT64_MAX, so it never wraps into range.
bool span_to_integer(span text, uint64_t *value);
// An unsigned decimal, with an optional fraction and exponent.
bool span_to_decimal(span text, double *value);

// Undoes URL encoding into `decoded`, which may be the text itself. A stray % stays as it is.
span url_decode(span text, bool plus_is_space, char *decoded);
