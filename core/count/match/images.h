// Completes a tile that was counted by shape (see shapes.h), by copying the cells that are images.
#pragma once

#include "count/kernels/tile.h"
#include "count/lists/shapes.h"
#include "count/plan/split.h"

// One colour's column sets on one side of a tile. With each set, they must have its moves and
// reflections.
typedef struct {
    const nq_ranked_set *sets;
    size_t count;
    unsigned colour, lines;
} nq_tile_side;

// The number of a list, and that of the list that it is copied from.
typedef struct {
    uint16_t to, from;
} nq_image;

// By what a row's lanes need: the rows, in the order of copying, and the cells to copy in each.
typedef struct {
    nq_image rows[NQ_NEVER + 1][NQ_MAX_TILE_SETS], cells[NQ_NEVER + 1][NQ_MAX_TILE_SETS];
    size_t row_count[NQ_NEVER + 1], cell_count[NQ_NEVER + 1];
} nq_images;

void nq_find_images(nq_images *images, nq_tile_side lanes, nq_tile_side probes);

// Fills in the images among the first rows and cells, of which the same must hold. Returns how
// many it copied.
size_t nq_copy_images(const nq_images *images, nq_tile tile, size_t rows, size_t cells);
