// Chooses the bit of the key that a tree branches on next. Any choice gives the right count.
#pragma once

#include "count/lists/tree.h"

// Whether the lanes without the bit get a branch too, which prunes by load.
bool nq_branches_both_ways(const nq_colour_format *format, size_t lanes);

// How many of a bit's users go below its branch, out of so many lanes.
size_t nq_lanes_below(const nq_colour_format *format, size_t users, size_t lanes);

// The bit that saves the most pairs, apart from those `decided`. 0 if no lanes would go below any,
// or if the tree is to be flat.
uint32_t nq_best_bit(const nq_colour_format *format, const nq_placement *lanes, size_t count,
                     uint32_t decided, nq_effort *effort);
