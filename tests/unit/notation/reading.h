// Reads a text with no terminator after it, so that a sanitizer sees any overrun.
#pragma once

#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

#include "allocate.h"
#include "notation/reader/reader.h"

static inline nq_status read_exactly(const char *text, size_t length, reader_options options,
                                     parsed_board *reading) {
    char *copy = malloc(length ? length : 1);
    assert_non_null(copy);
    memcpy(copy, text, length);
    nq_status status = read_board(copy, length, &options, reading);
    free(copy);
    return status;
}
