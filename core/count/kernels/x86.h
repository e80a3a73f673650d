// What the AVX2 and AVX-512 kernels have in common.
#pragma once

#include "count/kernels/vector.h"

#ifndef NQ_EMULATED_INTRINSICS
#include <immintrin.h>
#endif

// The number of bits in each value of a nibble, as a table for a byte shuffle.
#define NIBBLE_BIT_COUNTS _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)

INLINE size_t kept_count(unsigned kept) {
    return (size_t)__builtin_popcountll(kept);
}

INLINE void add_to_cells(const uint8_t *bytes, nq_tile tile, size_t offset) {
    __m256i *cells = nq_cell(tile, offset);
    if (!tile.wide) {
        __m256i counts = _mm256_cvtepu8_epi16(_mm_load_si128((const __m128i *)bytes));
        *cells = _mm256_add_epi16(*cells, counts);
        return;
    }
    for (size_t half = 0; half < 2; half++) {
        __m256i counts = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(bytes + 8 * half)));
        cells[half] = _mm256_add_epi32(cells[half], counts);
    }
}

INLINE __m256i load_counts(nq_tile tile, size_t row, size_t cell) {
    const void *counts = nq_cell(tile, row * tile.stride + cell);
    return tile.wide ? _mm256_load_si256(counts) : _mm256_cvtepu16_epi32(_mm_load_si128(counts));
}

// Loads an 8-by-8 square of a tile, transposed.
INLINE void load_transposed(nq_tile tile, size_t row, size_t cell, __m256i columns[8]) {
    __m256i pairs[8], quads[8];
    for (size_t i = 0; i < 8; i += 2) {
        __m256i upper = load_counts(tile, row + i, cell);
        __m256i lower = load_counts(tile, row + i + 1, cell);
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

INLINE void multiply_tiles(nq_tile white, nq_tile black, size_t z_end, size_t w_end,
                           uint64_t *sums) {
    for (size_t z = 0; z < z_end; z += 8) {
        __m256i even = _mm256_setzero_si256(), odd = even; // sums of alternate z, in 64 bits
        for (size_t w = 0; w < w_end; w += 8) {
            __m256i whites[8];
            load_transposed(white, z, w, whites);
            UNROLLED
            for (size_t k = 0; k < 8; k++) {
                if (w + k == w_end)
                    break;
                __m256i blacks = load_counts(black, w + k, z);
                even = _mm256_add_epi64(even, _mm256_mul_epu32(blacks, whites[k]));
                odd = _mm256_add_epi64(odd, _mm256_mul_epu32(_mm256_srli_epi64(blacks, 32),
                                                             _mm256_srli_epi64(whites[k], 32)));
            }
        }
        __m256i low = _mm256_unpacklo_epi64(even, odd), high = _mm256_unpackhi_epi64(even, odd);
        _mm256_storeu_si256((__m256i *)(sums + z), _mm256_permute2x128_si256(low, high, 0x20));
        _mm256_storeu_si256((__m256i *)(sums + z + 4), _mm256_permute2x128_si256(low, high, 0x31));
    }
}
