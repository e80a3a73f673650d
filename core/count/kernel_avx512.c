// Needs AVX-512 F and BW. kernel_avx512_bitalg.c compiles it again for CPUs that can count bits.
#define NQ_WIDTH 64
#include "count/kernel_x86.h"

#ifdef NQ_BITALG
#define CODE_NAME nq_avx512_bitalg_code
INLINE vector add_bit_counts(vector sums, vector bits) {
    return sums + (vector)_mm512_popcnt_epi8((__m512i)bits);
}
#else
#define CODE_NAME nq_avx512_code
INLINE vector add_bit_counts(vector sums, vector bits) {
    __m512i table = _mm512_broadcast_i32x4(NIBBLE_BIT_COUNTS);
    vector low = bits & 0x0f0f0f0f0f0f0f0fU, high = bits >> 4 & 0x0f0f0f0f0f0f0f0fU;
    return sums + (vector)_mm512_shuffle_epi8(table, (__m512i)low) +
           (vector)_mm512_shuffle_epi8(table, (__m512i)high);
}
#endif

INLINE void add_strip(__m128i bytes, uint32_t *counts) {
    _mm512_store_si512(counts,
                       _mm512_add_epi32(_mm512_load_si512(counts), _mm512_cvtepu8_epi32(bytes)));
}

INLINE void add_strips(vector sums, const uint16_t *strips, uint32_t *row) {
    add_strip(_mm512_castsi512_si128((__m512i)sums), row + strips[0]);
    add_strip(_mm512_extracti32x4_epi32((__m512i)sums, 1), row + strips[1]);
    add_strip(_mm512_extracti32x4_epi32((__m512i)sums, 2), row + strips[2]);
    add_strip(_mm512_extracti32x4_epi32((__m512i)sums, 3), row + strips[3]);
}

INLINE unsigned nonzero_words(vector bits) {
    return _mm512_test_epi64_mask((__m512i)bits, (__m512i)bits);
}

// Compresses in a register, because compressing straight to memory is very slow on Zen 4.
static size_t keep_avoiding(nq_selection from, uint32_t diagonal, nq_selection to) {
    __m512i bit = _mm512_set1_epi32((int)diagonal);
    size_t kept = 0;
    for (size_t i = 0; i < from.count; i += 16) {
        unsigned present = (1U << nq_min(from.count - i, 16)) - 1;
        __m512i central = _mm512_loadu_si512(from.central + i);
        __m512i numbers = _mm512_loadu_si512(from.numbers + i);
        uint16_t keep = (uint16_t)(present & ~(unsigned)_mm512_test_epi32_mask(central, bit));
        _mm512_storeu_si512(to.central + kept, _mm512_mask_compress_epi32(central, keep, central));
        _mm512_storeu_si512(to.numbers + kept, _mm512_mask_compress_epi32(numbers, keep, numbers));
        kept += nq_set_size(keep);
    }
    return kept;
}

#include "count/kernel_loops.h"

const nq_kernel_code CODE_NAME = KERNEL_CODE(NQ_TICKS_PER_STEP * 4 / 3);
