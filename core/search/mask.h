// A set of up to 64 columns, or of rows, as the bits of a word.
#pragma once

#include "random.h"

typedef uint64_t nq_mask;
enum { NQ_MASK_BITS = 64 };

static inline nq_mask nq_bit(unsigned index) {
    return (nq_mask)1 << index;
}

// The lowest `count` bits, for 0 to 64.
static inline nq_mask nq_low_bits(unsigned count) {
    return count < NQ_MASK_BITS ? nq_bit(count) - 1 : ~(nq_mask)0;
}

// `mask` must not be empty.
static inline unsigned nq_lowest(nq_mask mask) {
    return (unsigned)__builtin_ctzll(mask);
}

// The builtin would be a library call on baseline x86-64.
static inline unsigned nq_popcount(nq_mask mask) {
    mask -= mask >> 1 & 0x5555555555555555U;
    mask = (mask & 0x3333333333333333U) + (mask >> 2 & 0x3333333333333333U);
    return (unsigned)(((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

// Each member of `mask`, which must not be empty, is equally likely.
static inline unsigned nq_random_member(uint64_t *state, nq_mask mask) {
    for (uint32_t skip = nq_random_below(state, nq_popcount(mask)); skip; skip--)
        mask &= mask - 1;
    return nq_lowest(mask);
}
