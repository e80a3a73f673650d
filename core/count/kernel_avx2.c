#define NQ_WIDTH 32
#include "count/kernel_x86.h"

INLINE vector add_bit_counts(vector sums, vector bits) {
    __m256i table = _mm256_broadcastsi128_si256(NIBBLE_BIT_COUNTS);
    vector low = bits & 0x0f0f0f0f0f0f0f0fU, high = bits >> 4 & 0x0f0f0f0f0f0f0f0fU;
    return sums + (vector)_mm256_add_epi8(_mm256_shuffle_epi8(table, (__m256i)low),
                                          _mm256_shuffle_epi8(table, (__m256i)high));
}

INLINE void add_strips(vector sums, const uint16_t *strips, uint32_t *row) {
    // Widening from memory is cheaper than extracting each strip from the register.
    volatile vector stored = sums;
    for (size_t strip = 0; strip < NQ_STRIPS; strip++) {
        __m256i *counts = (__m256i *)(row + strips[strip]);
        __m128i bytes = _mm_loadl_epi64((const __m128i *)((const uint64_t *)&stored + strip));
        _mm256_store_si256(counts, _mm256_add_epi32(*counts, _mm256_cvtepu8_epi32(bytes)));
    }
}

INLINE unsigned nonzero_words(vector bits) {
    return (unsigned)_mm256_movemask_pd((__m256d)(bits == 0)) ^ 15;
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

// Copies those of the eight probes at `i` that avoid the diagonal and are not marked `absent`.
INLINE size_t keep_of_eight(nq_selection from, size_t i, __m256i to_sign, unsigned absent,
                            nq_selection to, size_t kept) {
    __m256i central = _mm256_loadu_si256((const __m256i *)(from.central + i));
    __m256i numbers = _mm256_loadu_si256((const __m256i *)(from.numbers + i));
    unsigned dropped =
        absent | (unsigned)_mm256_movemask_ps((__m256)_mm256_sllv_epi32(central, to_sign));
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&compressions[dropped]));
    _mm256_storeu_si256((__m256i *)(to.central + kept),
                        _mm256_permutevar8x32_epi32(central, order));
    _mm256_storeu_si256((__m256i *)(to.numbers + kept),
                        _mm256_permutevar8x32_epi32(numbers, order));
    return kept + 8 - nq_set_size(dropped);
}

static size_t keep_avoiding(nq_selection from, uint32_t diagonal, nq_selection to) {
    __m256i to_sign = _mm256_set1_epi32(__builtin_clz(diagonal));
    size_t kept = 0, i = 0;
    for (; i + 8 <= from.count; i += 8)
        kept = keep_of_eight(from, i, to_sign, 0, to, kept);
    return keep_of_eight(from, i, to_sign, 255U << (from.count - i) & 255, to, kept);
}

#include "count/kernel_loops.h"

const nq_kernel_code nq_avx2_code = KERNEL_CODE(NQ_TICKS_PER_STEP);
