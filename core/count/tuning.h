// Predicts the work in a split, and from that chooses how to do it. No sum depends on this file.
#pragma once

#include "count/lists/lanes.h"

typedef struct {
    nq_lane_layout layouts[2]; // by colour
    bool by_shape[2];          // by colour: images are copied, as in shapes.h
    bool by_row_shape;         // tiles are used again, as in tile_order.h; a batch is then one x
    bool always_wide;          // for tests: small boards never need 32-bit counts
    unsigned batch;            // values of x whose lanes are arranged together
    unsigned tile_sets[2];     // by parity: the column sets that are in memory at a time
} nq_tuning;

nq_tuning nq_choose_tuning(const nq_geometry *board, const nq_split *split);
// Differs from that in every choice that the split leaves open, for checking a sum.
nq_tuning nq_other_tuning(const nq_geometry *board, const nq_split *split);

// The work in a box, with that tuning.
double nq_box_ticks(const nq_geometry *board, const nq_split *split, const nq_box *box);
