// Makes a kernel out of the shared loops. Each kernel includes this file after its own primitives.
#pragma once

#include "count/kernels/dense.h"
#include "count/kernels/sparse.h"
#include "count/kernels/table.h"

static void weigh(nq_tile row, const uint16_t *weights, size_t slots) {
    for (size_t slot = 0; slot < slots; slot += ITEMS) {
        short_items some = *(const short_items *)(weights + slot);
        if (row.wide)
            *(items *)nq_cell(row, slot) *= __builtin_convertvector(some, items);
        else
            *(short_items *)nq_cell(row, slot) *= some;
    }
}

INLINE nq_tile_part part_as(const nq_tile_part *part, bool wide) {
    return (nq_tile_part){nq_tile_as(part->tile, wide), part->slots, part->rows};
}

static void multiply(const nq_tile_part *white, const nq_tile_part *black, uint64_t *sums) {
    if (white->tile.wide)
        multiply_parts(part_as(white, true), part_as(black, true), sums);
    else
        multiply_parts(part_as(white, false), part_as(black, false), sums);
}

#define KERNEL_CODE(ticks_per_step)                                                                \
    {                                                                                              \
        NQ_WIDTH, ticks_per_step, slice, tabulate, count_runs, keep_avoiding, sum_survivors,       \
            weigh, multiply                                                                        \
    }
