// Ranges of whole numbers. nq_share cuts the units, so stored jobs depend on its rounding.
#pragma once

#include <stddef.h>

static inline size_t nq_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t nq_max(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t nq_divide_up(size_t amount, size_t divisor) {
    return (amount + divisor - 1) / divisor;
}

static inline size_t nq_round_up(size_t amount, size_t multiple) {
    return nq_divide_up(amount, multiple) * multiple;
}

// The values [first, end) of x, y, z or w.
typedef struct {
    unsigned first, end;
} nq_range;

static inline unsigned nq_range_size(nq_range range) {
    return range.end - range.first;
}

// Part `index` of `parts` nearly equal ones.
static inline nq_range nq_share(unsigned total, unsigned parts, unsigned index) {
    return (nq_range){total * index / parts, total * (index + 1) / parts};
}
