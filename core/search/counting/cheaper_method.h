// Counts a subtree of a walk with the colour-split counter. Rows above it hold the walk's queens.
#pragma once

#include "search/enumerator.h"
#include "search/exact_cover.h"

// About what that would take; infinite if the counter cannot take the board.
double nq_colour_split_steps(const nq_walk *walk, const nq_subtree *subtree);

// Opens the count as the walk's helper, or sets the walk's status.
void nq_colour_split_start(nq_walk *walk, const nq_subtree *subtree);
