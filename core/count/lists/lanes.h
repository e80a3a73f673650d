// The class on a colour's even rows, bit-sliced: one bit for each placement, one vector for each
// diagonal. Its placements are arranged in one of two ways, to suit the way they will be matched.
#pragma once

#include "count/lists/shapes.h"

typedef enum {
    // Each byte holds placements of one list, so that survivors can be counted in bulk.
    NQ_DENSE,
    // Each vector holds placements that share diagonals, so that most probes can skip it.
    NQ_SPARSE,
} nq_lane_layout;

// How one colour is matched.
typedef struct {
    const nq_kernel_code *kernel;
    nq_lane_layout layout;
    unsigned pass; // the most vectors that share a table: 1 if sparse
    unsigned slice_count;
    bool by_shape;             // images are copied, not counted
    bool sorted;               // slots go to the lists in any order, not by number
    size_t stride, part_cells; // of the tile that it uses, which has a part for each x
} nq_lane_format;

enum {
    NQ_MAX_BATCH = 32, // values of x whose lanes are arranged together
    NQ_TREE_DIAGONALS = 32 - NQ_LIST_BITS,
};

// The sparse layout is a tree, in preorder. The lanes below a branch all use its diagonal.
typedef struct {
    uint32_t diagonal; // 0 for a leaf, which stands for the next vector
    uint32_t depth;
} nq_tree_node;

typedef struct {
    unsigned part_count; // one for each x
    unsigned list_counts[NQ_MAX_BATCH];
    size_t longest; // of the lists
    size_t vector_count;
    nq_array slices;

    nq_array passes;    // dense: nq_dense_pass
    nq_array slot_rows; // dense: uint16_t, as in nq_tile_part
    nq_array images;    // dense: nq_image_slots for each part

    nq_array nodes;   // sparse: nq_tree_node
    nq_array offsets; // sparse: uint32_t, each lane's row in the other colour's tile
} nq_lanes;

void nq_lanes_free(nq_lanes *lanes);

// Placements that are still to be arranged below one branch, and the diagonals that they share.
typedef struct {
    size_t first, end;
    uint32_t shared;
} nq_tree_range;

typedef struct {
    nq_lane_format format;
    nq_lanes *lanes;
    nq_lister *lister;
    bool begun;
    size_t vectors_done;
    size_t steps_done; // passes, or nodes
    nq_array staging;  // the diagonals of the next vector's lanes

    nq_array slot_lists, strips; // dense
    size_t strip_count;

    unsigned depth; // sparse
    nq_tree_range ranges[NQ_TREE_DIAGONALS + 1];
} nq_arranger;

// The lister has finished the lists of all parts, whose number and list counts are already set.
// Its placements are used up.
void nq_arranger_start(nq_arranger *arranger, const nq_lane_format *format, nq_lister *lister,
                       nq_lanes *lanes);
bool nq_arranger_run(nq_arranger *arranger, nq_effort *effort);
void nq_arranger_free(nq_arranger *arranger);

// ---- Between lanes.c and the two layouts. False means failure. ----

// These set the number of vectors.
bool nq_begin_strips(nq_arranger *arranger, nq_effort *effort);
bool nq_begin_tree(nq_arranger *arranger, nq_effort *effort);

bool nq_add_pass(nq_arranger *arranger, nq_effort *effort);
bool nq_add_tree_node(nq_arranger *arranger, nq_effort *effort);

static inline size_t nq_lanes_per_vector(const nq_lane_format *format) {
    return (size_t)8 * format->kernel->width;
}

// Puts placements in adjacent lanes of the next vector.
static inline void nq_stage(nq_arranger *arranger, size_t first_lane,
                            const nq_placement *placements, size_t count) {
    nq_diagonals *staging = arranger->staging.items;
    size_t words = arranger->format.kernel->width / 8;
    for (size_t lane = first_lane; lane < first_lane + count; lane++)
        staging[lane % 64 * words + lane / 64] = placements++->diagonals;
}

void nq_finish_vector(nq_arranger *arranger, nq_effort *effort);
