// Finds the number of solutions that a line of prose claims, as in "Found 92 solutions".
#pragma once

#include "text/span.h"

typedef enum {
    CLAIMS_NOTHING,
    CLAIMS_NEAR,    // "Es gibt 91 Lösungen" below 92 boards: only its size makes it seem a total
    CLAIMS_NONE,    // "No solution exists"
    CLAIMS_PERHAPS, // "12 fundamental solutions", where an unknown word may change the meaning
    CLAIMS_TOTAL,
} claim_kind;

typedef struct {
    claim_kind kind;
    uint64_t total;
} total_claim;

// The surer claim is believed, or else the one that agrees with the number of boards.
static inline bool outranks(total_claim one, total_claim other, uint64_t boards) {
    return one.kind > other.kind || (one.kind == other.kind && one.total == boards);
}

// The total in a board's title or label, as in "Solution 3 of 92" and "Solution #3/92".
total_claim find_total_in_title(span text, uint32_t n);

// `boards` is how many stand above the line.
total_claim find_total(span line, uint32_t n, uint64_t boards);
