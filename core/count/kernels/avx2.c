#define NQ_WIDTH 32
#include "count/kernels/x86.h"

INLINE vector add_bit_counts(vector sums, vector bits) {
    __m256i table = _mm256_broadcastsi128_si256(NIBBLE_BIT_COUNTS);
    vector low = bits & 0x0f0f0f0f0f0f0f0fU, high = bits >> 4 & 0x0f0f0f0f0f0f0f0fU;
    return sums + (vector)_mm256_add_epi8(_mm256_shuffle_epi8(table, (__m256i)low),
                                          _mm256_shuffle_epi8(table, (__m256i)high));
}

INLINE __m128i strip_bytes(const vector *sums, size_t strip) {
    return _mm_loadl_epi64((const __m128i *)((const uint64_t *)sums + strip));
}

INLINE items strip_as_items(const vector *sums, size_t strip) {
    return (items)_mm256_cvtepu8_epi32(strip_bytes(sums, strip));
}

INLINE short_items strip_as_short_items(const vector *sums, size_t strip) {
    __m256i words = strip % 2 ? _mm256_unpackhi_epi8((__m256i)*sums, _mm256_setzero_si256())
                              : _mm256_unpacklo_epi8((__m256i)*sums, _mm256_setzero_si256());
    return (short_items)(strip / 2 ? _mm256_extracti128_si256(words, 1)
                                   : _mm256_castsi256_si128(words));
}

// AVX2 cannot compress a vector, so a table gives the permutation for each choice of its 8 items:
// byte k of entry m is the position of the k-th clear bit of m.
#define CLEAR_BELOW(m, i) __builtin_popcount(~(m) & ((1 << (i)) - 1))
#define PLACE(m, i) ((m) >> (i)&1 ? 0 : (uint64_t)(i) << 8 * CLEAR_BELOW(m, i))
#define ENTRY(m)                                                                                   \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) |           \
     PLACE(m, 7))
#define ENTRIES_4(m) ENTRY(m), ENTRY((m) + 1), ENTRY((m) + 2), ENTRY((m) + 3)
#define ENTRIES_16(m) ENTRIES_4(m), ENTRIES_4((m) + 4), ENTRIES_4((m) + 8), ENTRIES_4((m) + 12)
#define ENTRIES_64(m)                                                                              \
    ENTRIES_16(m), ENTRIES_16((m) + 16), ENTRIES_16((m) + 32), ENTRIES_16((m) + 48)
static const uint64_t compressions[256] = {ENTRIES_64(0), ENTRIES_64(64), ENTRIES_64(128),
                                           ENTRIES_64(192)};

INLINE size_t order_nonzero(items test, __m256i *order) {
    size_t zeros = (unsigned)_mm256_movemask_ps((__m256)(test == 0));
    *order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&compressions[zeros]));
    return ITEMS - (size_t)__builtin_popcountll(zeros);
}

INLINE size_t keep_where(items test, items first, items second, uint32_t *kept_first,
                         uint32_t *kept_second) {
    __m256i order;
    size_t kept = order_nonzero(test, &order);
    *(items *)kept_first = (items)_mm256_permutevar8x32_epi32((__m256i)first, order);
    *(items *)kept_second = (items)_mm256_permutevar8x32_epi32((__m256i)second, order);
    return kept;
}

INLINE size_t keep_tagged(items words, items tag, uint32_t *kept_words, uint32_t *kept_tags) {
    __m256i order;
    size_t kept = order_nonzero(words, &order);
    *(items *)kept_words = (items)_mm256_permutevar8x32_epi32((__m256i)words, order);
    *(items *)kept_tags = tag + (items)order;
    return kept;
}

INLINE bool any(vector bits) {
    return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
}

#include "count/kernels/loops.h"

const nq_kernel_code nq_avx2_code = KERNEL_CODE(NQ_TICKS_PER_STEP);
