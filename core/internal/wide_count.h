// Arithmetic on counts. The public header has a pair of words, so that it stays standard C.
#pragma once

#include "nqueens.h"

typedef unsigned __int128 nq_wide;

static inline nq_wide nq_widen(nq_count count) {
    return (nq_wide)count.high << 64 | count.low;
}

static inline nq_count nq_count_of(nq_wide value) {
    return (nq_count){.high = (uint64_t)(value >> 64), .low = (uint64_t)value};
}

// Reads what nq_count_text writes. False unless `text` is all digits and fits 128 bits.
bool nq_count_parse(const char *text, size_t length, nq_count *count);
