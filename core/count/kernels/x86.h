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

#include "count/kernels/x86_multiply.h"
