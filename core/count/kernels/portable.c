// Plain C on the compiler's 16-byte vectors, which become SSE2, NEON or ordinary words.
#define NQ_WIDTH 16
#include "count/kernels/vector.h"

INLINE vector add_bit_counts(vector sums, vector bits) {
    vector twos = bits - (bits >> 1 & 0x5555555555555555U);
    vector fours = (twos & 0x3333333333333333U) + (twos >> 2 & 0x3333333333333333U);
    return sums + ((fours + (fours >> 4)) & 0x0f0f0f0f0f0f0f0fU);
}

typedef uint8_t narrow_bytes __attribute__((vector_size(NQ_WIDTH)));
typedef uint16_t widened_bytes __attribute__((vector_size(2 * NQ_WIDTH)));

INLINE short_items strip_as_short_items(const vector *sums, size_t strip) {
    widened_bytes widened = __builtin_convertvector((narrow_bytes)*sums, widened_bytes);
    return ((const short_items *)&widened)[strip];
}

INLINE items strip_as_items(const vector *sums, size_t strip) {
    return __builtin_convertvector(strip_as_short_items(sums, strip), items);
}

INLINE size_t keep_where(items test, items first, items second, uint32_t *kept_first,
                         uint32_t *kept_second) {
    size_t kept = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < ITEMS; i++) {
        kept_first[kept] = first[i];
        kept_second[kept] = second[i];
        kept += test[i] != 0;
    }
    return kept;
}

INLINE size_t keep_tagged(items words, items tag, uint32_t *kept_words, uint32_t *kept_tags) {
    return keep_where(words, words, tag + item_numbers(), kept_words, kept_tags);
}

INLINE bool any(vector bits) {
    return (bits[0] | bits[1]) != 0;
}

INLINE void multiply_parts(nq_tile_part white, nq_tile_part black, uint64_t *sums) {
    for (size_t z = 0; z < white.slots; z++) {
        size_t black_row = (size_t)white.rows[z] * black.tile.stride;
        uint64_t sum = 0;
        for (size_t w = 0; w < black.slots; w++) {
            size_t white_cell = (size_t)black.rows[w] * white.tile.stride + z;
            sum += (uint64_t)nq_count_at(white.tile, white_cell) *
                   nq_count_at(black.tile, black_row + w);
        }
        sums[z] = sum;
    }
}

#include "count/kernels/loops.h"

const nq_kernel_code nq_portable_code = KERNEL_CODE(NQ_TICKS_PER_STEP * 2 / 5);
