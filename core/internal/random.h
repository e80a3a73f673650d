// Seeded random numbers, by SplitMix64 (Steele, Lea and Flood, 2014). Any state is a good seed.
#pragma once

#include <stdint.h>

// The number at position `index` of the sequence that starts from `seed`.
static inline uint64_t nq_random_at(uint64_t seed, uint64_t index) {
    uint64_t bits = seed + index * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t nq_random_bits(uint64_t *state) {
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return nq_random_at(*state, 0);
}

// Every result is equally likely: the few values that would favour some are drawn again (Lemire).
static inline uint32_t nq_random_below(uint64_t *state, uint32_t bound) {
    for (;;) {
        uint64_t scaled = (nq_random_bits(state) >> 32) * bound;
        if ((uint32_t)scaled >= bound || (uint32_t)scaled >= -bound % bound)
            return (uint32_t)(scaled >> 32);
    }
}

// At least 0, and less than 1.
static inline double nq_random_fraction(uint64_t *state) {
    return (double)(nq_random_bits(state) >> 11) * 0x1p-53;
}
