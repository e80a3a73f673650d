// Predicts the work in a split, and from that chooses how to do it. No sum depends on this file.
#pragma once

#include "count/lists/lanes.h"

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

// A part of a split, by axis and parity. Symmetry may leave out some of it.
typedef struct {
    nq_range ranges[2][2];
} nq_box;

// The end of the values of z or w that some x of the box counts.
static inline size_t nq_columns_end(const nq_split *split, const nq_box *box, unsigned parity) {
    unsigned last_x = box->ranges[NQ_ROWS][NQ_EVEN].end - 1;
    return nq_min(box->ranges[NQ_COLUMNS][parity].end,
                  nq_sets_with(split, last_x, NQ_COLUMNS, parity));
}

typedef struct {
    nq_layout layouts[2];  // by colour
    bool by_shape[2];      // by colour: images are copied, as in shapes.h
    bool by_row_shape;     // tiles are used again, as in itinerary.h; a batch is then one x
    bool always_wide;      // for tests: small boards never need 32-bit counts
    unsigned batch;        // values of x whose lanes are arranged together
    unsigned tile_sets[2]; // by parity: the column sets that are in memory at a time
} nq_tactics;

nq_tactics nq_choose_tactics(const nq_geometry *board, const nq_split *split);

double nq_box_ticks(const nq_geometry *board, const nq_split *split, const nq_box *box);
