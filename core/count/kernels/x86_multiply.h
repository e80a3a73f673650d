// Multiplies two tiles with AVX2. One is read across its rows, and so is transposed in squares.
// x86.h includes this file after the intrinsics.
#pragma once

// ---- Counts of any size, with sums of 64 bits ----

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

INLINE void multiply_any_counts(nq_tile white, nq_tile black, size_t z_end, size_t w_end,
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

// ---- Small counts, two values of w at a time, with sums of 32 bits ----

enum { SMALL_COUNT_END = 1 << 11 }; // a power of two, so that ORing the counts can test them all
_Static_assert((uint64_t)NQ_MAX_TILE_SETS *(SMALL_COUNT_END - 1) * (SMALL_COUNT_END - 1) <=
                   UINT32_MAX,
               "a sum of their products fits");

// Loads 8 cells of four rows, and into the high halves those of the rows 8 further on. Then
// pairs[i] has the cells 2i and 2i + 1 of each row. Returns all the bits that it saw.
INLINE __m256i load_transposed_pairs(nq_tile tile, size_t row, size_t cell, __m256i pairs[4]) {
    __m256i rows[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        rows[i] = _mm256_loadu2_m128i(nq_cell(nq_tile_row(tile, row + 8 + i), cell),
                                      nq_cell(nq_tile_row(tile, row + i), cell));
    __m256i low[2] = {_mm256_unpacklo_epi32(rows[0], rows[1]),
                      _mm256_unpacklo_epi32(rows[2], rows[3])};
    __m256i high[2] = {_mm256_unpackhi_epi32(rows[0], rows[1]),
                       _mm256_unpackhi_epi32(rows[2], rows[3])};
    pairs[0] = _mm256_unpacklo_epi64(low[0], low[1]);
    pairs[1] = _mm256_unpackhi_epi64(low[0], low[1]);
    pairs[2] = _mm256_unpacklo_epi64(high[0], high[1]);
    pairs[3] = _mm256_unpackhi_epi64(high[0], high[1]);
    return rows[0] | rows[1] | rows[2] | rows[3];
}

// For tiles of 16-bit cells. Returns false, and no useful sums, if some count is not small.
INLINE bool multiply_small_counts(nq_tile white, nq_tile black, size_t z_end, size_t w_end,
                                  uint64_t *sums) {
    const __m256i zero = _mm256_setzero_si256();
    __m256i seen = zero;
    for (size_t z = 0; z < z_end; z += 16) {
        __m256i low = zero, high = zero; // for the first four of each eight z, and the last four
        for (size_t w = 0; w < w_end; w += 8) {
            __m256i low_whites[4], high_whites[4];
            seen |= load_transposed_pairs(white, z, w, low_whites) |
                    load_transposed_pairs(white, z + 4, w, high_whites);
            UNROLLED
            for (size_t i = 0; i < 4; i++) {
                __m256i blacks[2];
                UNROLLED
                for (size_t k = 0, row = w + 2 * i; k < 2; k++, row++)
                    blacks[k] =
                        row < w_end ? _mm256_load_si256(nq_cell(nq_tile_row(black, row), z)) : zero;
                seen |= blacks[0] | blacks[1];
                low = _mm256_add_epi32(
                    low,
                    _mm256_madd_epi16(low_whites[i], _mm256_unpacklo_epi16(blacks[0], blacks[1])));
                high = _mm256_add_epi32(
                    high,
                    _mm256_madd_epi16(high_whites[i], _mm256_unpackhi_epi16(blacks[0], blacks[1])));
            }
        }
        const __m128i fours[4] = {_mm256_castsi256_si128(low), _mm256_castsi256_si128(high),
                                  _mm256_extracti128_si256(low, 1),
                                  _mm256_extracti128_si256(high, 1)};
        for (size_t i = 0; i < 4; i++)
            _mm256_storeu_si256((__m256i *)(sums + z + 4 * i), _mm256_cvtepu32_epi64(fours[i]));
    }
    seen &= _mm256_set1_epi16(-SMALL_COUNT_END);
    return (seen[0] | seen[1] | seen[2] | seen[3]) == 0;
}

INLINE void multiply_tiles(nq_tile white, nq_tile black, size_t z_end, size_t w_end,
                           uint64_t *sums) {
    if (white.wide || !multiply_small_counts(white, black, z_end, w_end, sums))
        multiply_any_counts(white, black, z_end, w_end, sums);
}
