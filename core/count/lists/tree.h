// Most pairs of a lane and a probe fail on one of a few crowded diagonals, so testing them all is
// waste. The lanes that use such a diagonal go below a branch, which turns away the probes that use
// it too. The same is done again with those lanes, and with the rest, until a leaf is left.
//
// The tree of a crowded colour also prunes by load. Each diagonal has a weight, the central ones
// the most, and a placement's load is the weight of its diagonals. Two placements that share no
// diagonal cannot load a set of diagonals with more than that set weighs, its capacity. So a probe
// stays behind once it is too heavy even for the lightest lane below. That holds for any weights:
// they decide only how much is pruned.
//
// At the root, the set is all diagonals. A large subtree branches both ways: the lanes that do not
// use the diagonal get a branch too, which takes it out of the set, since they leave it empty.
#pragma once

#include "count/lists/placements.h"

// A key's lowest bits are what a lane needs or a probe lacks (see shapes.h). To the tree, they are
// two more diagonals that the two must not share.
enum { NQ_SHAPE_BITS = 2 };

// Only a sparse colour has loads. In a dense one, that byte of a key means nothing.
static inline uint32_t nq_key(nq_placement placement, unsigned shape_bits) {
    uint32_t central = (uint32_t)placement.diagonals << NQ_SHAPE_BITS & ((1U << NQ_KEY_BITS) - 1);
    return (uint32_t)(placement.code >> NQ_LOAD_SHIFT) << NQ_KEY_BITS | central | shape_bits;
}

// In the tree, the low half of a lane's code is its key, and the high half its offset in the tile.
static inline uint32_t nq_lane_offset(nq_placement lane) {
    return (uint32_t)(lane.code >> 32);
}

// Makes a sparse colour with this many queens prune by load.
void nq_weigh_diagonals(nq_colour_format *format, unsigned queens);

// A node takes the probes that have come down to its depth. A branch passes some of them on to the
// next depth. A leaf matches them.
typedef struct {
    nq_branch branch;
    uint8_t depth;
    uint8_t width; // 0 for a branch; for a leaf, the bytes in each of its slices
} nq_tree_node;

enum { NQ_MAX_DEPTH = NQ_KEY_BITS }; // no path branches on a bit twice

// Lanes that are still to be arranged.
typedef struct {
    size_t first, end;
    uint8_t depth;
    uint32_t decided;  // the key's bits that have been tried, here or above
    unsigned capacity; // the weight of the diagonals that count towards a load
    nq_branch branch;  // unless its bit is 0, the branch to give before these lanes
} nq_subtree_lanes;

// Moves the lanes that have a bit of the key, its users, behind the others.
typedef struct {
    uint32_t bit; // 0 while none is in progress
    size_t done, others;
    uint32_t least_keys[2]; // the least key among the others, and among the users
} nq_partition;

typedef struct {
    const nq_colour_format *format;
    nq_placement *lanes;
    size_t pending; // subtrees on the stack
    nq_subtree_lanes stack[NQ_MAX_DEPTH + 1];
    nq_partition partition; // the partition of the subtree on top of the stack
    nq_array users;         // scratch space
} nq_tree_builder;

typedef struct {
    nq_tree_node node;
    const nq_placement *lanes; // if the node is a leaf, its lanes
    size_t lane_count;
} nq_built_node;

// Building the tree will reorder `lanes`. Returns false if memory runs out.
bool nq_tree_start(nq_tree_builder *tree, const nq_colour_format *format, nq_placement *lanes,
                   size_t count, nq_effort *effort);
// Gives the next node in preorder. The tree must not be finished. Returns false if it has to pause.
bool nq_build_node(nq_tree_builder *tree, nq_built_node *built, nq_effort *effort);

static inline bool nq_tree_finished(const nq_tree_builder *tree) {
    return tree->pending == 0;
}

// Guesses how many leaves these lanes will fill, so that their memory seldom has to grow. A tree
// that prunes by load gets a quarter more.
size_t nq_expected_leaves(const nq_colour_format *format, size_t lanes);
