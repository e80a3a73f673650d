// The eight rotations and reflections of a board of at most NQ_MAX_OPEN_ROWS rows.
#pragma once

#include "nqueens.h"

// Whether no image of this solution comes before it in lexicographic order.
bool nq_is_least_image(const uint8_t *columns, unsigned n);

// Given the top row's queen, removes from each later row's mask of columns the squares that no
// least image uses: those on an edge that are nearer to a corner than that queen is to its left.
void nq_keep_least_images(uint64_t *allowed, unsigned n, unsigned top_column);
