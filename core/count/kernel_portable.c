// Plain C on the compiler's 16-byte vectors, which become SSE2, NEON or ordinary words.
#define NQ_WIDTH 16
#include "count/kernel_vector.h"

INLINE vector add_bit_counts(vector sums, vector bits) {
    vector twos = bits - (bits >> 1 & 0x5555555555555555U);
    vector fours = (twos & 0x3333333333333333U) + (twos >> 2 & 0x3333333333333333U);
    return sums + ((fours + (fours >> 4)) & 0x0f0f0f0f0f0f0f0fU);
}

INLINE void add_strips(vector sums, const uint16_t *strips, uint32_t *row) {
    const uint8_t *bytes = (const uint8_t *)&sums;
    uint32_t widened[NQ_WIDTH];
    for (size_t i = 0; i < NQ_WIDTH; i++)
        widened[i] = bytes[i];
    for (size_t strip = 0; strip < NQ_STRIPS; strip++) {
        uint32_t *counts = row + strips[strip];
        for (size_t i = 0; i < STRIP_SLOTS; i++)
            counts[i] += widened[strip * STRIP_SLOTS + i];
    }
}

INLINE unsigned nonzero_words(vector bits) {
    return (unsigned)(bits[0] != 0) | (unsigned)(bits[1] != 0) << 1;
}

static size_t keep_avoiding(nq_selection from, uint32_t diagonal, nq_selection to) {
    size_t kept = 0;
    for (size_t i = 0; i < from.count; i++) {
        uint32_t central = from.central[i];
        to.numbers[kept] = from.numbers[i];
        to.central[kept] = central;
        kept += (central & diagonal) == 0;
    }
    return kept;
}

static void multiply(const nq_tile *white, const nq_tile *black, uint64_t *sums) {
    for (size_t j = 0; j < white->slots; j++) {
        uint32_t *column = white->counts + j, *row = black->counts + j * black->stride;
        uint64_t sum = 0;
        for (size_t i = 0; i < black->slots; i++, column += white->stride) {
            sum += (uint64_t)*column * row[i];
            *column = row[i] = 0;
        }
        sums[j] = sum;
    }
}

#include "count/kernel_loops.h"

const nq_kernel_code nq_portable_code = KERNEL_CODE(NQ_TICKS_PER_STEP * 2 / 5);
