// Counts a subtree of an enumerator with the colour-split counter. Rows above it hold the
// enumerator's queens.
#pragma once

#include "search/enumerator.h"
#include "search/exact_cover.h"

// About what that would take; infinite if the counter cannot take the board, or with `unique`
// if the subtree is not the whole tree.
double nq_colour_split_steps(const nq_enumerator *enumerator, const nq_subtree *subtree);

// Opens the count as the enumerator's subcount, or sets the enumerator's status.
void nq_colour_split_start(nq_enumerator *enumerator, const nq_subtree *subtree);
