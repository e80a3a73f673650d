// The vector type of a kernel, which defines NQ_WIDTH before it includes this file.
#pragma once

#include "count/kernel.h"

#ifndef NQ_WIDTH
#define NQ_WIDTH 16
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are numbered across words");
_Static_assert(NQ_WIDTH <= NQ_MAX_WIDTH, "buffers are sized for the widest kernel");

typedef uint64_t vector __attribute__((vector_size(NQ_WIDTH), may_alias));
enum { WORDS = NQ_WIDTH / 8, STRIP_SLOTS = NQ_WIDTH / NQ_STRIPS };

// The loops take their trip counts as constants, and must be inlined to be unrolled.
#define INLINE static inline __attribute__((always_inline))

// What each kernel defines for kernel_loops.h.

// Adds to each byte of `sums` the number of bits set in that byte of `bits`.
INLINE vector add_bit_counts(vector sums, vector bits);
// Adds the bytes of each strip to the counts that begin at that strip's slot in `row`.
INLINE void add_strips(vector sums, const uint16_t *strips, uint32_t *row);
// Bit i is set if word i is not zero.
INLINE unsigned nonzero_words(vector bits);
