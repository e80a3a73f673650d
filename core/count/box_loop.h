// What the phases of a box's counter share. box_loop.c makes the lists, and box_match.c matches
// them.
#pragma once

#include "count/box_counter.h"

static inline const nq_ranked_set *sets_of(const nq_box_counter *counter, unsigned axis,
                                           unsigned parity) {
    return counter->sets[axis][parity].items;
}

static inline const nq_ranked_set *x_set(const nq_box_counter *counter, unsigned x) {
    return &sets_of(counter, NQ_ROWS, NQ_EVEN)[nq_x_set(counter->split, x)];
}

static inline nq_range x_range(const nq_box_counter *counter) {
    return counter->box.ranges[NQ_ROWS][NQ_EVEN];
}

static inline nq_range y_range(const nq_box_counter *counter) {
    return counter->box.ranges[NQ_ROWS][NQ_ODD];
}

static inline nq_range batch_range(const nq_box_counter *counter) {
    nq_range all = x_range(counter);
    nq_range batch = nq_share(nq_range_size(all), counter->batch_count, counter->batch);
    return (nq_range){all.first + batch.first, all.first + batch.end};
}

static inline nq_lanes *lanes_of(nq_box_counter *counter, unsigned colour) {
    return &counter->lanes[counter->batch][colour];
}

static inline bool is_sparse(const nq_box_counter *counter, unsigned colour) {
    return counter->formats[colour].layout == NQ_SPARSE;
}

static inline nq_probes *probes_of(nq_box_counter *counter, unsigned colour) {
    return &counter->probes[counter->y - counter->block.first][colour];
}

// False after the batch's last x.
static inline bool next_x(nq_box_counter *counter) {
    return ++counter->x_in_batch < nq_range_size(batch_range(counter));
}

// How many of the tile's column sets, from its first, can count with some x in `xs` and this y or a
// later one. Symmetry allows more as x grows. Spread falls with rank, and so allows fewer.
unsigned nq_lists_for(const nq_box_counter *counter, unsigned parity, nq_range xs, unsigned y);

// The phases of one pairing.
void nq_begin_pairing(nq_box_counter *counter, nq_effort *effort);
void nq_match_colour(nq_box_counter *counter, nq_effort *effort);
void nq_weigh_next_x(nq_box_counter *counter, nq_effort *effort);
void nq_sum_next_x(nq_box_counter *counter, nq_effort *effort);
