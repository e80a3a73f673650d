// The order in which the batches of x meet a block of y.
//
// A colour's tile does not change if its rows are moved or reflected together, as long as even rows
// stay even: it depends only on their shape. From one x on a ring to the next, some y keeps the
// shape of one colour: always on an even board, and half of the time on an odd one. The order
// goes there next, so that only the other colour needs counting.
#pragma once

#include "count/plan/split.h"

enum {
    NQ_MAX_BATCHES = 32, // of x in a box; their lanes are all in memory together
    NQ_MAX_BLOCK = 64,   // values of y whose probes are in memory together
};
_Static_assert(NQ_MAX_BLOCK >= 4 * NQ_MAX_LINES, "a block holds a ring and its twins");

// A bit for each row of the board.
typedef struct {
    uint32_t upright, reflected;
} nq_row_mask;

typedef struct {
    nq_row_mask x_rows[NQ_MAX_BATCHES][2], y_rows[NQ_MAX_BLOCK][2]; // by colour
    uint64_t pending[NQ_MAX_BATCHES];                               // a bit for each y

    // The present pairing.
    unsigned batch, y;
    uint32_t shapes[2]; // by colour
} nq_tile_order;

// Names a batch's first x, for all later starts.
void nq_tile_order_set_batch(nq_tile_order *tile_order, unsigned n, unsigned batch,
                             const nq_ranked_set *x);
// Goes to the first pairing of a block, which has at least one y.
void nq_tile_order_start(nq_tile_order *tile_order, unsigned n, unsigned batch_count,
                         const nq_ranked_set *ys, unsigned y_count);
// False after the last pairing.
bool nq_tile_order_advance(nq_tile_order *tile_order);
