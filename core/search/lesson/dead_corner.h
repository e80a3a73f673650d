// A quick proof that the first part of a large board's search holds no solution.
#pragma once

#include "search/exact_cover.h"

// Follows backtracking's first descent on an empty board, up to the first subtree that provably has
// no solution. Backtracking must search all of that `corner` before it finds anything. Its masks
// are written to `allowed`. False if the descent ends before there is such a proof.
bool nq_find_dead_corner(const nq_reduced_board *board, nq_mask allowed[NQ_MASK_BITS],
                         nq_subtree *corner);
