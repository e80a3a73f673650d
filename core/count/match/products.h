// What happens to the counts between matching and the sum: weight times white times black.
#pragma once

#include "count/lists/lanes.h"
#include "wide_count.h"

// One colour of the batch in hand.
typedef struct {
    const nq_lane_format *format;
    const nq_lanes *lanes;
    const nq_ranked_set *sets; // the lanes' column sets in this tile
    unsigned first_set;        // the number of the first of them
    unsigned rows_filled;
    nq_tile tile;   // a sparse colour has no tile of its own, and shares the other's
    bool filled;    // if not, its own tile is all zeros
    uint32_t shape; // of the rows that it was counted for
} nq_colour_tile;

typedef struct {
    const nq_split *split;
    const nq_ranked_set *even_sets;
    unsigned n, x, y; // x is that of the first part
    nq_colour_tile colours[2];
} nq_tiles;

// Completes a tile that was counted by shape.
void nq_complete_tile(const nq_tiles *tiles, unsigned colour, nq_effort *effort);
void nq_clear_tile(nq_colour_tile *colour, nq_effort *effort);

// With two dense colours: the sum for one part. The tiles may cover more than its x counts.
nq_wide nq_multiply_part(const nq_tiles *tiles, unsigned part, nq_effort *effort);

// With a sparse colour: makes each cell of the other's part what one survivor there is worth.
void nq_weigh_part(const nq_tiles *tiles, unsigned part, nq_effort *effort);
