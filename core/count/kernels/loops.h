// Makes a kernel out of the shared loops. Each kernel includes this file after its own primitives.
#pragma once

#include "count/kernels/dense.h"
#include "count/kernels/select.h"
#include "count/kernels/sparse.h"
#include "count/kernels/table.h"

static void weigh(nq_tile row, const uint16_t *weights, size_t cells) {
    for (size_t cell = 0; cell < cells; cell += ITEMS) {
        short_items some = *(const short_items *)(weights + cell);
        if (row.wide)
            *(items *)nq_cell(row, cell) *= __builtin_convertvector(some, items);
        else
            *(short_items *)nq_cell(row, cell) *= some;
    }
}

static void multiply(nq_tile white, nq_tile black, size_t z_end, size_t w_end, uint64_t *sums) {
    if (white.wide)
        multiply_tiles(nq_tile_as(white, true), nq_tile_as(black, true), z_end, w_end, sums);
    else
        multiply_tiles(nq_tile_as(white, false), nq_tile_as(black, false), z_end, w_end, sums);
}

#define KERNEL_CODE(ticks_per_step)                                                                \
    {                                                                                              \
        NQ_WIDTH, NQ_SLOT_LANES, ticks_per_step, slice, tabulate, select_probes, count_survivors,  \
            sum_survivors, weigh, multiply                                                         \
    }
