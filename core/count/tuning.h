// Chooses how a split is counted. No sum depends on these choices.
#pragma once

#include "count/lists/format.h"
#include "count/plan/split.h"

typedef struct {
    nq_lane_layout layouts[2]; // by colour; only the heavy one can be sparse
    bool by_load;              // a sparse colour prunes by load, as in tree.h
    bool by_shape[2];          // by colour: images are copied, as in shapes.h
    bool by_row_shape;         // tiles are used again, as in tile_order.h; a batch is then one x
    bool flat;                 // the trees have no branches, so every probe meets every leaf
    bool always_wide;          // counts have 32 bits even where 16 would do
    unsigned triples[2];   // by colour, if it is dense: groups of three rows, as in row_groups.h
    unsigned batch;        // values of x whose lanes share a tree
    unsigned tile_sets[2]; // by parity: the column sets that are in memory at a time
} nq_tuning;

// The fastest that we know.
nq_tuning nq_choose_tuning(const nq_geometry *board, const nq_split *split,
                           const nq_kernel_code *kernel);

// As unlike that as is affordable, for checking a sum.
nq_tuning nq_other_tuning(const nq_geometry *board, const nq_split *split,
                          const nq_kernel_code *kernel);

// The queens of a class that are not given, and the placements in an average list of so many.
unsigned nq_open_queens(const nq_geometry *board, const nq_split *split, unsigned colour,
                        unsigned row_parity);
double nq_list_length(const nq_geometry *board, unsigned open_queens);
