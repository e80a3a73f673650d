// Needs AVX-512 F and BW. With slots of 8 lanes, as in avx512_bitalg.c, it needs BITALG too.
#define NQ_WIDTH 64
#include "count/kernels/x86.h"

INLINE vector add_with_carry(vector *sum, vector first, vector second) {
    // The truth tables of a ^ b ^ c, and of a == b ? a : !c. GCC does not find these by itself.
    enum { PARITY = 0x96, CARRY_FROM_SUM = 0xd4 };
    __m512i a = (__m512i)first, b = (__m512i)second;
    *sum = (vector)_mm512_ternarylogic_epi64((__m512i)*sum, a, b, PARITY);
    return (vector)_mm512_ternarylogic_epi64(a, b, (__m512i)*sum, CARRY_FROM_SUM);
}

INLINE void add_bit_counts(vector sums[SLOTS_PER_BYTE], vector bits) {
#if NQ_SLOT_LANES == 8
    sums[0] += (vector)_mm512_popcnt_epi8((__m512i)bits);
#else
    __m512i table = _mm512_broadcast_i32x4(NIBBLE_BIT_COUNTS);
    sums[0] += (vector)_mm512_shuffle_epi8(table, (__m512i)(bits & 0x0f0f0f0f0f0f0f0fU));
    sums[1] += (vector)_mm512_shuffle_epi8(table, (__m512i)(bits >> 4 & 0x0f0f0f0f0f0f0f0fU));
#endif
}

INLINE vector interleave(vector first, vector second, bool high) {
    return (vector)(high ? _mm512_unpackhi_epi8((__m512i)first, (__m512i)second)
                         : _mm512_unpacklo_epi8((__m512i)first, (__m512i)second));
}

INLINE unsigned zero_items(items values) {
    return _mm512_cmpeq_epi32_mask((__m512i)values, _mm512_setzero_si512());
}

// Compresses in a register, because compressing straight to memory is very slow on Zen 4.
INLINE void compress(items values, unsigned kept, uint32_t *to) {
    *(items *)to =
        (items)_mm512_mask_compress_epi32((__m512i)values, (uint16_t)kept, (__m512i)values);
}

INLINE void compress_numbers(items first, unsigned kept, uint32_t *to) {
    compress(first + item_numbers(), kept, to);
}

INLINE bool any(vector bits) {
    return _mm512_test_epi64_mask((__m512i)bits, (__m512i)bits) != 0;
}

#include "count/kernels/loops.h"

const nq_kernel_code nq_avx512_code = KERNEL_CODE(NQ_TICKS_PER_STEP * 4 / 3);
