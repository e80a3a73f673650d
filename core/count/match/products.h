// What happens to the counts between matching and the sum: weight times white times black.
#pragma once

#include "count/lists/lanes.h"
#include "count/match/images.h"

// One colour of the present batch.
typedef struct {
    const nq_colour_format *format;
    const nq_lanes *lanes;
    const nq_ranked_set *sets; // the lanes' column sets in this tile
    unsigned first_set;        // the number of the first of them
    unsigned probe_lists;      // that are matched
    nq_tile tile;              // a sparse colour has no tile of its own, and shares the other's
    bool filled;               // if not, its own tile is all zeros
    uint32_t row_shape;        // of the rows that it was counted for
} nq_colour_tile;

typedef struct {
    const nq_split *split;
    const nq_ranked_set *even_sets;
    unsigned first_x, y;
    nq_colour_tile colours[2];
} nq_tiles;

void nq_complete_tile(const nq_colour_tile *colour, const nq_images *images, nq_effort *effort);
void nq_clear_tile(nq_colour_tile *colour, nq_effort *effort);

// Below, `x` counts from the batch's first.

// With two dense colours: the sum for one x. The tiles may cover more than this x counts.
nq_wide nq_multiply_tiles(const nq_tiles *tiles, unsigned x, nq_effort *effort);

// With a sparse colour: makes each cell of the other's tile what one survivor there is worth.
void nq_weigh_tile(const nq_tiles *tiles, unsigned x, nq_effort *effort);
