// Plain C on the compiler's 16-byte vectors, which become SSE2, NEON or ordinary words.
#define NQ_WIDTH 16
#include "count/kernels/vector.h"

INLINE vector add_with_carry(vector *sum, vector first, vector second) {
    return add_with_carry_in_steps(sum, first, second);
}

INLINE void add_bit_counts(vector sums[2], vector bits) {
    vector twos = bits - (bits >> 1 & 0x5555555555555555U);
    vector fours = (twos & 0x3333333333333333U) + (twos >> 2 & 0x3333333333333333U);
    sums[0] += fours & 0x0f0f0f0f0f0f0f0fU;
    sums[1] += fours >> 4 & 0x0f0f0f0f0f0f0f0fU;
}

typedef uint8_t vector_of_bytes __attribute__((vector_size(NQ_WIDTH), may_alias));

#ifdef __clang__
#define SHUFFLE(first, second, ...) __builtin_shufflevector(first, second, __VA_ARGS__)
#else
#define SHUFFLE(first, second, ...) __builtin_shuffle(first, second, (vector_of_bytes){__VA_ARGS__})
#endif

INLINE vector interleave(vector first, vector second, bool high) {
    vector_of_bytes a = (vector_of_bytes)first, b = (vector_of_bytes)second;
    if (high)
        return (vector)SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    return (vector)SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

// No cell overflows, so whole words can be added.
INLINE void add_to_cells(const uint8_t *bytes, nq_tile tile, size_t offset) {
    vector *cells = nq_cell(tile, offset), zero = {0};
    for (size_t half = 0; half < 2; half++) {
        vector shorts = interleave(*(const vector *)bytes, zero, half);
        if (tile.wide) {
            cells[2 * half] += interleave(shorts, zero, false);
            cells[2 * half + 1] += interleave(shorts, zero, true);
        } else {
            cells[half] += shorts;
        }
    }
}

INLINE unsigned zero_items(items values) {
    vector bits = (vector)((items)(values == 0) & (items){1, 2, 4, 8});
    uint64_t halves = bits[0] | bits[1];
    return (uint32_t)(halves | halves >> 32);
}

INLINE void compress(items values, unsigned kept, uint32_t *to) {
    UNROLLED
    for (size_t i = 0; i < ITEMS; i++) {
        *to = values[i];
        to += kept >> i & 1;
    }
}

INLINE void compress_numbers(items first, unsigned kept, uint32_t *to) {
    compress(first + item_numbers(), kept, to);
}

INLINE size_t kept_count(unsigned kept) {
    return 0x4332322132212110U >> 4 * kept & 15; // the number of bits in each value of a nibble
}

INLINE bool any(vector bits) {
    return (bits[0] | bits[1]) != 0;
}

// One of the two tiles is read across its rows, and each visit there serves several z.
INLINE void multiply_tiles(nq_tile white, nq_tile black, size_t z_end, size_t w_end,
                           uint64_t *sums) {
    enum { AT_ONCE = 4 };
    for (size_t z = 0; z < z_end; z += AT_ONCE) {
        uint64_t some[AT_ONCE] = {0};
        for (size_t w = 0; w < w_end; w++) {
            UNROLLED
            for (size_t i = 0; i < AT_ONCE; i++)
                some[i] += (uint64_t)nq_count_at(nq_tile_row(white, z + i), w) *
                           nq_count_at(nq_tile_row(black, w), z + i);
        }
        for (size_t i = 0; i < AT_ONCE; i++)
            sums[z + i] = some[i];
    }
}

#include "count/kernels/loops.h"

const nq_kernel_code nq_portable_code = KERNEL_CODE(NQ_TICKS_PER_STEP * 2 / 5);
