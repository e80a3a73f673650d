// How one colour of a split is listed and matched.
#pragma once

#include "count/kernels/kernel.h"

typedef enum {
    // Each slot of a leaf holds placements of one list, so that survivors can be counted in bulk.
    NQ_DENSE,
    // Any placements can share a leaf, which prunes more; but each survivor is handled alone.
    NQ_SPARSE,
} nq_lane_layout;

typedef struct {
    const nq_kernel_code *kernel;
    unsigned colour;
    nq_lane_layout layout;
    bool by_load;         // the tree prunes by load (see tree.h)
    bool flat;            // the tree has no branches
    bool by_shape;        // images are copied, not counted
    unsigned slice_count; // one for each diagonal, and one that only padding uses
    unsigned leaf_lanes;  // in a full leaf
    unsigned triples;     // how many groups of a probe's rows are triples (see row_groups.h)
    unsigned code_words;  // that a probe has in a selection
    uint8_t weights[64];  // by diagonal, for loads

    // In the tile that it uses: the cells from one row to the next, and from one x to the next.
    uint32_t row_stride, x_stride;
} nq_colour_format;
