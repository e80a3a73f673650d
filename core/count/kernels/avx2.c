#define NQ_WIDTH 32
#include "count/kernels/x86.h"

INLINE vector add_with_carry(vector *sum, vector first, vector second) {
    return add_with_carry_in_steps(sum, first, second);
}

INLINE void add_bit_counts(vector sums[2], vector bits) {
    __m256i table = _mm256_broadcastsi128_si256(NIBBLE_BIT_COUNTS);
    sums[0] += (vector)_mm256_shuffle_epi8(table, (__m256i)(bits & 0x0f0f0f0f0f0f0f0fU));
    sums[1] += (vector)_mm256_shuffle_epi8(table, (__m256i)(bits >> 4 & 0x0f0f0f0f0f0f0f0fU));
}

INLINE vector interleave(vector first, vector second, bool high) {
    return (vector)(high ? _mm256_unpackhi_epi8((__m256i)first, (__m256i)second)
                         : _mm256_unpacklo_epi8((__m256i)first, (__m256i)second));
}

INLINE unsigned zero_items(items values) {
    return (unsigned)_mm256_movemask_ps((__m256)(values == 0));
}

// AVX2 cannot compress a vector, so a table gives the permutation for each choice of its 8 items:
// byte k of entry m is the position of the k-th set bit of m.
#define SET_BELOW(m, i) __builtin_popcount((m) & ((1 << (i)) - 1))
#define PLACE(m, i) ((m) >> (i)&1 ? (uint64_t)(i) << 8 * SET_BELOW(m, i) : 0)
#define ENTRY(m)                                                                                   \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) |           \
     PLACE(m, 7))
#define ENTRIES_4(m) ENTRY(m), ENTRY((m) + 1), ENTRY((m) + 2), ENTRY((m) + 3)
#define ENTRIES_16(m) ENTRIES_4(m), ENTRIES_4((m) + 4), ENTRIES_4((m) + 8), ENTRIES_4((m) + 12)
#define ENTRIES_64(m)                                                                              \
    ENTRIES_16(m), ENTRIES_16((m) + 16), ENTRIES_16((m) + 32), ENTRIES_16((m) + 48)
static const uint64_t compressions[256] = {ENTRIES_64(0), ENTRIES_64(64), ENTRIES_64(128),
                                           ENTRIES_64(192)};

INLINE __m256i kept_positions(unsigned kept) {
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&compressions[kept]));
}

INLINE void compress(items values, unsigned kept, uint32_t *to) {
    *(items *)to = (items)_mm256_permutevar8x32_epi32((__m256i)values, kept_positions(kept));
}

INLINE void compress_numbers(items first, unsigned kept, uint32_t *to) {
    *(items *)to = first + (items)kept_positions(kept);
}

INLINE bool any(vector bits) {
    return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
}

#include "count/kernels/loops.h"

const nq_kernel_code nq_avx2_code = KERNEL_CODE(NQ_TICKS_PER_STEP);
