// What all searches share: a measure of work, masks of columns, and random numbers.
#pragma once

#include "nqueens.h"

// Work, in about nanoseconds. A search takes what it does from a balance, and pauses when that is
// spent. Where it pauses never changes what it finds.
typedef int64_t nq_ticks;
enum { NQ_TICKS_PER_STEP = 1000 };

// Never 0, so that every run makes progress.
static inline nq_ticks nq_ticks_for(unsigned steps) {
    return (nq_ticks)(steps ? steps : 1) * NQ_TICKS_PER_STEP;
}

static inline double nq_steps_in(double ticks) {
    return ticks / NQ_TICKS_PER_STEP;
}

typedef enum { NQ_PAUSED, NQ_FOUND, NQ_ENDED } nq_outcome;

// A set of columns, or of rows.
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
static inline unsigned nq_size_of(nq_mask mask) {
    mask -= mask >> 1 & 0x5555555555555555U;
    mask = (mask & 0x3333333333333333U) + (mask >> 2 & 0x3333333333333333U);
    return (unsigned)(((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

// A number below `bound`, by SplitMix64. Any state is a good seed.
static inline uint32_t nq_random_below(uint64_t *state, uint32_t bound) {
    uint64_t mixed = *state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((mixed >> 32) * bound >> 32);
}

// Each member of `mask`, which must not be empty, is equally likely.
static inline unsigned nq_random_member(uint64_t *state, nq_mask mask) {
    for (uint32_t skip = nq_random_below(state, nq_size_of(mask)); skip; skip--)
        mask &= mask - 1;
    return nq_lowest(mask);
}
