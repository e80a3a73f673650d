// The vector types of a kernel, which defines NQ_WIDTH before it includes this file.
#pragma once

#include "count/kernels/kernel.h"

#ifndef NQ_WIDTH
#define NQ_WIDTH 16
#endif
#ifndef NQ_SLOT_LANES
#define NQ_SLOT_LANES 4
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are numbered across words");

typedef uint64_t vector __attribute__((vector_size(NQ_WIDTH), may_alias));
typedef uint32_t items __attribute__((vector_size(NQ_WIDTH), aligned(4), may_alias));
typedef uint16_t short_items __attribute__((vector_size(NQ_WIDTH / 2), aligned(2), may_alias));
enum { ITEMS = NQ_WIDTH / 4, VECTORS = NQ_LEAF_BYTES / NQ_WIDTH };
enum { SLOTS_PER_BYTE = 8 / NQ_SLOT_LANES };

// The loops take their trip counts as constants, and must be inlined to be unrolled.
#define INLINE static inline __attribute__((always_inline))
#ifdef NQ_NO_UNROLLING
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

INLINE items item_numbers(void) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const items *)numbers;
}

// For a kernel whose instructions take only two inputs.
INLINE vector add_with_carry_in_steps(vector *sum, vector first, vector second) {
    vector just_one = first ^ second, carries = (first & second) | (just_one & *sum);
    *sum ^= just_one;
    return carries;
}

// ---- What each kernel defines for loops.h, besides multiply_tiles ----

// Bit by bit, adds `first` and `second` to `*sum`, and returns the carries.
INLINE vector add_with_carry(vector *sum, vector first, vector second);
// Adds to each byte of sums[i] the bits set in slot i of that byte of `bits`.
INLINE void add_bit_counts(vector sums[SLOTS_PER_BYTE], vector bits);
// Within each 16 bytes, alternates the bytes of the low halves of the two, or of the high halves.
INLINE vector interleave(vector first, vector second, bool high);
// Adds 16 bytes to as many adjacent cells.
INLINE void add_to_cells(const uint8_t *bytes, nq_tile tile, size_t offset);

// Bit i is set if item i is zero.
INLINE unsigned zero_items(items values);
// Writes the items whose bit is set in `kept`, side by side. It may overwrite a whole vector.
INLINE void compress(items values, unsigned kept, uint32_t *to);
// The same for the values `first`, `first` + 1, and so on.
INLINE void compress_numbers(items first, unsigned kept, uint32_t *to);
INLINE size_t kept_count(unsigned kept);
INLINE bool any(vector bits);
