// What the AVX2 and AVX-512 kernels have in common.
#pragma once

#include "count/kernels/vector.h"

#ifndef NQ_EMULATED_INTRINSICS
#include <immintrin.h>
#endif

// The number of bits in each value of a nibble, as a table for a byte shuffle.
#define NIBBLE_BIT_COUNTS _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)

INLINE __m256i load_counts(nq_tile tile, size_t offset) {
    const void *counts = nq_cell(tile, offset);
    return tile.wide ? _mm256_load_si256(counts) : _mm256_cvtepu16_epi32(_mm_load_si128(counts));
}

// Loads an 8-by-8 block of a tile, transposed.
INLINE void load_transposed(nq_tile tile, const size_t rows[8], size_t slot, __m256i columns[8]) {
    __m256i pairs[8], quads[8];
    for (size_t i = 0; i < 8; i += 2) {
        __m256i upper = load_counts(tile, rows[i] + slot);
        __m256i lower = load_counts(tile, rows[i + 1] + slot);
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

INLINE void multiply_parts(nq_tile_part white, nq_tile_part black, uint64_t *sums) {
    for (size_t z = 0; z < white.slots; z += 8) {
        size_t black_rows[8];
        for (size_t k = 0; k < 8; k++)
            black_rows[k] = (size_t)white.rows[z + k] * black.tile.stride;
        __m256i even = _mm256_setzero_si256(), odd = even; // sums of alternate slots, in 64 bits
        for (size_t w = 0; w < black.slots; w += 8) {
            __m256i columns[8];
            load_transposed(black.tile, black_rows, w, columns);
            for (size_t k = 0; k < 8; k++) {
                __m256i row =
                    load_counts(white.tile, (size_t)black.rows[w + k] * white.tile.stride + z);
                even = _mm256_add_epi64(even, _mm256_mul_epu32(row, columns[k]));
                odd = _mm256_add_epi64(odd, _mm256_mul_epu32(_mm256_srli_epi64(row, 32),
                                                             _mm256_srli_epi64(columns[k], 32)));
            }
        }
        __m256i low = _mm256_unpacklo_epi64(even, odd), high = _mm256_unpackhi_epi64(even, odd);
        _mm256_storeu_si256((__m256i *)(sums + z), _mm256_permute2x128_si256(low, high, 0x20));
        _mm256_storeu_si256((__m256i *)(sums + z + 4), _mm256_permute2x128_si256(low, high, 0x31));
    }
}
