// A quick proof that the first part of a large board's search holds no solution.
#pragma once

#include "search/exact_cover.h"

// Places queens on a whole, empty board as backtracking would, until the rest provably cannot be
// filled, and describes that subtree with masks that it writes to `allowed`. Plain backtracking
// goes through all of it before its first solution. False if it had to turn back before any proof.
bool nq_find_dead_corner(const nq_grid *grid, nq_mask allowed[NQ_MASK_BITS], nq_subtree *corner);
