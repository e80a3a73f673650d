// What the AVX2 and AVX-512 kernels have in common.
#pragma once

#include "count/kernel_vector.h"

#ifndef NQ_EMULATED_INTRINSICS
#include <immintrin.h>
#endif

// The number of bits in each value of a nibble, as a table for a byte shuffle.
#define NIBBLE_BIT_COUNTS _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)

// Returns the eight counts at `counts`, and leaves zeros there.
INLINE __m256i take_counts(uint32_t *counts) {
    __m256i taken = _mm256_load_si256((const __m256i *)counts);
    _mm256_store_si256((__m256i *)counts, _mm256_setzero_si256());
    return taken;
}

// Takes an 8-by-8 block of a tile, transposed.
INLINE void take_transposed(uint32_t *block, size_t stride, __m256i columns[8]) {
    __m256i pairs[8], quads[8];
    for (size_t i = 0; i < 8; i += 2) {
        __m256i upper = take_counts(block + i * stride);
        __m256i lower = take_counts(block + (i + 1) * stride);
        pairs[i] = _mm256_unpacklo_epi32(upper, lower);
        pairs[i + 1] = _mm256_unpackhi_epi32(upper, lower);
    }
    for (size_t i = 0; i < 8; i += 2) {
        size_t upper = (i & 4) + i / 2 % 2;
        quads[i] = _mm256_unpacklo_epi64(pairs[upper], pairs[upper + 2]);
        quads[i + 1] = _mm256_unpackhi_epi64(pairs[upper], pairs[upper + 2]);
    }
    for (size_t i = 0; i < 4; i++) {
        columns[i] = _mm256_permute2x128_si256(quads[i], quads[i + 4], 0x20);
        columns[i + 4] = _mm256_permute2x128_si256(quads[i], quads[i + 4], 0x31);
    }
}

static void multiply(const nq_tile *white_tile, const nq_tile *black_tile, uint64_t *sums) {
    nq_tile white = *white_tile, black = *black_tile;
    for (size_t j = 0; j < white.slots; j += 8) {
        __m256i even = _mm256_setzero_si256(), odd = even; // sums of alternate slots, in 64 bits
        for (size_t i = 0; i < black.slots; i += 8) {
            __m256i columns[8];
            take_transposed(black.counts + j * black.stride + i, black.stride, columns);
            for (size_t k = 0; k < 8; k++) {
                __m256i row = take_counts(white.counts + (i + k) * white.stride + j);
                even = _mm256_add_epi64(even, _mm256_mul_epu32(row, columns[k]));
                odd = _mm256_add_epi64(odd, _mm256_mul_epu32(_mm256_srli_epi64(row, 32),
                                                             _mm256_srli_epi64(columns[k], 32)));
            }
        }
        __m256i low = _mm256_unpacklo_epi64(even, odd), high = _mm256_unpackhi_epi64(even, odd);
        _mm256_storeu_si256((__m256i *)(sums + j), _mm256_permute2x128_si256(low, high, 0x20));
        _mm256_storeu_si256((__m256i *)(sums + j + 4), _mm256_permute2x128_si256(low, high, 0x31));
    }
}
