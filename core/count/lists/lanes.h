// The class on a colour's even rows, for a batch of x, bit-sliced: a leaf has one bit for each of
// its placements, and one slice of such bits for each diagonal. The leaves hang in a tree.
#pragma once

#include "count/lists/tree.h"

enum { NQ_MAX_BATCH = 32 }; // values of x whose lanes share a tree
_Static_assert((NQ_MAX_BATCH * NQ_MAX_TILE_SETS) <= UINT16_MAX, "a sparse lane's offset fits");

typedef struct {
    unsigned x_count;
    unsigned list_counts[NQ_MAX_BATCH]; // for each x
    size_t longest;                     // of the lists
    size_t node_count;
    nq_array nodes;  // nq_tree_node, in preorder
    nq_array leaves; // each has its slices, and then the offsets of its slots or lanes in the tile
} nq_lanes;

void nq_lanes_free(nq_lanes *lanes);

// For a leaf whose slices have `width` bytes.
static inline size_t nq_leaf_bytes(const nq_colour_format *format, size_t width) {
    size_t lanes = 8 * width;
    return format->slice_count * width +
           (format->layout == NQ_DENSE ? lanes / format->kernel->slot_lanes * sizeof(uint32_t)
                                       : lanes * sizeof(uint16_t));
}

// Gives the lists that the lister has just finished, those of the batch's `x`, what the tree needs.
void nq_label_lanes(const nq_colour_format *format, nq_lister *lister, unsigned x,
                    nq_effort *effort);

// Makes lanes out of lists, with pauses.
typedef struct {
    const nq_colour_format *format;
    nq_lanes *lanes;
    size_t leaf_bytes;             // so far
    size_t branches[NQ_MAX_DEPTH]; // by depth: the numbers of those on the present path
    nq_tree_builder tree;
} nq_arranger;

// The lister holds the labelled lists of all x. Its placements are used up.
// False only on failure.
bool nq_arranger_start(nq_arranger *arranger, const nq_colour_format *format, nq_lister *lister,
                       nq_lanes *lanes, nq_effort *effort);
bool nq_arranger_run(nq_arranger *arranger, nq_effort *effort);
void nq_arranger_free(nq_arranger *arranger);
