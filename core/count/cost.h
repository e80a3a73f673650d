// Predicts the work in a split, and from that chooses how to do it. No sum depends on this file.
#pragma once

#include "count/lanes.h"

// The values [first, end) of x, y, z or w.
typedef struct {
    unsigned first, end;
} nq_range;

// A part of a split, by axis and parity. Symmetry may leave out some of it.
typedef struct {
    nq_range ranges[2][2];
} nq_box;

// A tile's side. With it, the bound on the sums of products in box.c holds.
enum { NQ_MAX_TILE_SETS = 512 };

typedef struct {
    nq_layout layouts[2];  // by colour
    unsigned tile_sets[2]; // by parity: the column sets that are in memory at a time
} nq_tactics;

nq_tactics nq_choose_tactics(const nq_geometry *board, const nq_split *split);

double nq_box_ticks(const nq_geometry *board, const nq_split *split, const nq_box *box);
