// Needs AVX-512 F and BW. avx512_bitalg.c compiles it again for CPUs that can count bits.
#define NQ_WIDTH 64
#include "count/kernels/x86.h"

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

INLINE items strip_as_items(const vector *sums, size_t strip) {
    return (items)_mm512_cvtepu8_epi32(_mm_load_si128((const __m128i *)sums + strip));
}

INLINE short_items strip_as_short_items(const vector *sums, size_t strip) {
    return (short_items)_mm256_cvtepu8_epi16(_mm_load_si128((const __m128i *)sums + strip));
}

// Compresses in a register, because compressing straight to memory is very slow on Zen 4.
INLINE size_t keep_where(items test, items first, items second, uint32_t *kept_first,
                         uint32_t *kept_second) {
    uint16_t keep = _mm512_test_epi32_mask((__m512i)test, (__m512i)test);
    *(items *)kept_first = (items)_mm512_mask_compress_epi32((__m512i)first, keep, (__m512i)first);
    *(items *)kept_second =
        (items)_mm512_mask_compress_epi32((__m512i)second, keep, (__m512i)second);
    return nq_set_size(keep);
}

INLINE size_t keep_tagged(items words, items tag, uint32_t *kept_words, uint32_t *kept_tags) {
    return keep_where(words, words, tag + item_numbers(), kept_words, kept_tags);
}

INLINE bool any(vector bits) {
    return _mm512_test_epi64_mask((__m512i)bits, (__m512i)bits) != 0;
}

#include "count/kernels/loops.h"

const nq_kernel_code CODE_NAME = KERNEL_CODE(NQ_TICKS_PER_STEP * 4 / 3);
