// The class on a colour's even rows, bit-sliced: one bit for each placement, one vector for each
// diagonal. Its placements are arranged in one of two ways, to suit the way they will be matched.
#pragma once

#include "count/kernel.h"

typedef enum {
    // Each byte holds placements of one list, so that survivors can be counted in bulk.
    NQ_DENSE,
    // Each vector holds placements that share diagonals, so that most probes can skip it.
    NQ_SPARSE,
} nq_layout;

enum { NQ_MAX_TREE_DEPTH = 2 * NQ_MAX_CLASS_SIZE };

// The sparse layout is a tree, in preorder. The lanes below a branch all use its diagonal.
typedef struct {
    uint32_t diagonal; // 0 for a leaf, which stands for the next vector
    uint32_t depth;
} nq_tree_node;

typedef struct {
    nq_layout layout;
    unsigned list_count, slice_count;
    size_t vector_count, node_count;
    nq_array slices;
    nq_array list_slots; // uint16_t: each list's slot in the tile
    nq_array targets;    // uint16_t: the first slot of each strip if dense, else each lane's slot
    nq_array nodes;
} nq_lanes;

// Placements that are still to be arranged below one branch, and the diagonals that they share.
typedef struct {
    size_t first, end;
    uint32_t shared;
} nq_tree_range;

typedef struct {
    const nq_kernel_code *kernel;
    nq_lanes *lanes;
    nq_lister *lister; // finished; the sparse layout reorders its placements
    bool begun;
    size_t vectors_done;
    nq_array staging;

    nq_array by_length;   // dense: the lists, longest first
    unsigned slot, layer; // dense: where the next strip comes from
    unsigned depth;       // sparse
    nq_tree_range ranges[NQ_MAX_TREE_DEPTH + 1];
} nq_arranger;

void nq_arranger_start(nq_arranger *arranger, const nq_kernel_code *kernel, nq_lister *lister,
                       unsigned n, nq_layout layout, nq_lanes *lanes);
bool nq_arranger_run(nq_arranger *arranger, nq_effort *effort);
void nq_arranger_free(nq_arranger *arranger);
void nq_lanes_free(nq_lanes *lanes);

// Writes the numbers of a lister's lists, longest first.
void nq_sort_by_length(const nq_lister *lister, uint16_t *order);
