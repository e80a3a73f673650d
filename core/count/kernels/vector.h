// The vector type of a kernel, which defines NQ_WIDTH before it includes this file.
#pragma once

#include "count/kernels/kernel.h"

#ifndef NQ_WIDTH
#define NQ_WIDTH 16
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are numbered across words");
_Static_assert(NQ_WIDTH <= NQ_MAX_WIDTH, "buffers are sized for the widest kernel");

typedef uint64_t vector __attribute__((vector_size(NQ_WIDTH), may_alias));
typedef uint32_t items __attribute__((vector_size(NQ_WIDTH), aligned(4), may_alias));
typedef uint16_t short_items __attribute__((vector_size(NQ_WIDTH / 2), aligned(2), may_alias));
enum { ITEMS = NQ_WIDTH / 4 };

// The loops take their trip counts as constants, and must be inlined to be unrolled.
#define INLINE static inline __attribute__((always_inline))

INLINE items item_numbers(void) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const items *)numbers;
}

// What each kernel defines for loops.h, besides multiply_parts.

// Adds to each byte of `sums` the number of bits set in that byte of `bits`.
INLINE vector add_bit_counts(vector sums, vector bits);
// Zero-extends the bytes of one strip.
INLINE items strip_as_items(const vector *sums, size_t strip);
INLINE short_items strip_as_short_items(const vector *sums, size_t strip);
// Copies those items of `first` and `second` whose `test` is not zero, and returns how many. It may
// overwrite a whole vector at each destination.
INLINE size_t keep_where(items test, items first, items second, uint32_t *kept_first,
                         uint32_t *kept_second);
// The same for the words that are not zero, with `tag` plus each one's number as the second item.
INLINE size_t keep_tagged(items words, items tag, uint32_t *kept_words, uint32_t *kept_tags);
INLINE bool any(vector bits);
