// A colour's count on given lines does not change if its columns are moved or reflected together,
// as long as even columns stay even. On an even board, a colour with k queens thus has only about
// k/n of its cells to count. The others are images of those, and are copied.
//
// A cell is counted if its lanes' set faces forwards, or no reflection fits on the board, and if it
// cannot move towards the lanes' line 0. The probes' line 0 is at the other edge of the board.
#pragma once

#include "count/lists/placements.h"

// A cell is counted if its probes' set lacks nothing that its lanes' set needs.
enum {
    NQ_FAR_LINE = 1,  // the probes' line 0: with the lanes' line 0, it forbids the reflection
    NQ_NEAR_LINE = 2, // the probes' last line, which forbids a move
    NQ_NEVER = NQ_FAR_LINE | NQ_NEAR_LINE, // as a need: every cell of this set is an image
};

uint8_t nq_lane_needs(nq_line_set lanes, unsigned lines);
unsigned nq_probe_lacks(nq_line_set probes, unsigned lines);

// One colour's column sets in a tile. They must be whole families.
typedef struct {
    const nq_ranked_set *sets;
    size_t count;
    unsigned colour, lines;
} nq_tile_sets;

// For each need, the slots whose lanes have it; and for each slot, the one that it is an image of.
typedef struct {
    uint8_t first[NQ_NEVER + 1], count[NQ_NEVER + 1];
    uint8_t sources[NQ_MAX_TILE_SETS];
} nq_image_slots;

// `rows` is as in nq_tile_part. Lanes of equal needs must have adjacent slots.
void nq_find_image_slots(const uint16_t *rows, nq_tile_sets lanes, nq_image_slots *images);

// Fills in the images in one part of a tile, and returns how many cells that is.
size_t nq_copy_images(nq_tile tile, const nq_image_slots *images, nq_tile_sets probes);
