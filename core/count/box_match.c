// At each pairing, a batch of x meets one y: match the light colour, then the heavy one, and sum
// the products. A colour whose tile from the last pairing still serves is not matched again.
#include "count/box_loop.h"

static void next_pairing(nq_box_counter *counter, nq_effort *effort) {
    nq_spend(effort, 300);
    counter->phase = NQ_BEGINNING_PAIRING;
    if (nq_tile_order_advance(&counter->tile_order))
        return;
    for (unsigned colour = 0; colour < 2; colour++)
        nq_clear_tile(&counter->tiles.colours[colour], effort);
    counter->phase = NQ_OPENING_BLOCK;
}

// A count is at most the product of its two lists' lengths.
static bool needs_wide_counts(nq_box_counter *counter) {
    bool wide = counter->tuning.always_wide;
    for (unsigned colour = 0; colour < 2; colour++) {
        uint64_t most =
            (uint64_t)lanes_of(counter, colour)->longest * probes_of(counter, colour)->longest;
        if (!is_sparse(counter, colour))
            wide |= most * (is_sparse(counter, !colour) ? NQ_MAX_WEIGHT : 1) > UINT16_MAX;
    }
    return wide;
}

// The tile that a colour needs at this pairing.
static nq_colour_tile wanted_tile(nq_box_counter *counter, unsigned colour, bool wide) {
    nq_colour_tile tile = counter->tiles.colours[colour];
    tile.lanes = lanes_of(counter, colour);
    tile.probe_lists = nq_lists_for(counter, !colour, batch_range(counter), counter->y);
    tile.tile.wide = wide;
    tile.filled = false;
    tile.row_shape = counter->tile_order.shapes[colour];
    return tile;
}

static bool covers(const nq_colour_tile *held, const nq_colour_tile *wanted) {
    return held->filled && held->row_shape == wanted->row_shape &&
           held->tile.wide == wanted->tile.wide && held->probe_lists >= wanted->probe_lists &&
           held->lanes->list_counts[0] >= wanted->lanes->list_counts[0];
}

// The light colour goes first, since a sparse one looks up its counts.
static void match_next_colour(nq_box_counter *counter, nq_effort *effort) {
    unsigned light = !counter->split->heavy_colour;
    unsigned colour = counter->tiles.colours[light].filled ? !light : light;
    const nq_colour_tile *tile = &counter->tiles.colours[colour];
    counter->colour = colour;
    counter->x_in_batch = 0;
    counter->phase = tile->filled ? NQ_SUMMING : NQ_MATCHING;
    if (!tile->filled)
        nq_matcher_start(&counter->matcher, tile->format, tile->lanes, probes_of(counter, colour),
                         tile->probe_lists, tile->tile, effort);
}

void nq_begin_pairing(nq_box_counter *counter, nq_effort *effort) {
    counter->batch = counter->tile_order.batch;
    counter->tiles.first_x = batch_range(counter).first;
    counter->tiles.y = counter->y = counter->block.first + counter->tile_order.y;
    bool wide = needs_wide_counts(counter);
    nq_colour_tile wanted[2] = {wanted_tile(counter, NQ_WHITE, wide),
                                wanted_tile(counter, NQ_BLACK, wide)};
    for (unsigned colour = 0; colour < 2; colour++)
        if (wanted[colour].lanes->node_count == 0 ||
            nq_probes_in(probes_of(counter, colour), wanted[colour].probe_lists) == 0) {
            next_pairing(counter, effort);
            return;
        }
    for (unsigned colour = 0; colour < 2; colour++) {
        nq_colour_tile *held = &counter->tiles.colours[colour];
        if (!counter->tuning.by_row_shape || !covers(held, &wanted[colour])) {
            nq_clear_tile(held, effort);
            *held = wanted[colour];
        }
    }
    match_next_colour(counter, effort);
}

void nq_match_colour(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_matcher_run(&counter->matcher, effort))
        return;
    if (is_sparse(counter, counter->colour)) {
        counter->sum += counter->matcher.sum;
        next_pairing(counter, effort);
        return;
    }
    nq_colour_tile *tile = &counter->tiles.colours[counter->colour];
    tile->filled = true;
    if (tile->format->by_shape)
        nq_complete_tile(tile, counter->images[counter->colour].items, effort);
    if (is_sparse(counter, !counter->colour))
        counter->phase = NQ_WEIGHING;
    else
        match_next_colour(counter, effort);
}

void nq_weigh_next_x(nq_box_counter *counter, nq_effort *effort) {
    nq_weigh_tile(&counter->tiles, counter->x_in_batch, effort);
    if (!next_x(counter))
        match_next_colour(counter, effort);
}

void nq_sum_next_x(nq_box_counter *counter, nq_effort *effort) {
    counter->sum += nq_multiply_tiles(&counter->tiles, counter->x_in_batch, effort);
    if (!next_x(counter))
        next_pairing(counter, effort);
}
