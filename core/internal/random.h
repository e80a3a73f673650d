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

// The chances of two results differ by at most 2^-32.
static inline uint32_t nq_random_below(uint64_t *state, uint32_t bound) {
    return (uint32_t)((nq_random_bits(state) >> 32) * bound >> 32);
}
