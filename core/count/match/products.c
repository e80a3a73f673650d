// No sum can wrap:
// - A count has 16 bits only if the longest lists prove that it fits, with its weight if it gets
// one.
// - A dense colour has at most 16 queens, so a count is at most 8! * 8! < 2^31.
// - With two dense colours, a sum of products over w is at most 255 * (8! * 8! * 7! * 6!) < 2^61.
// - The light colour has at most 14 queens, so a weighed count is at most 24 * 7! * 7! < 2^30, and
//   one call of a kernel sums at most 2^17 of them.
// - All further sums have 128 bits.
#include "count/match/products.h"

#include <string.h>

static nq_tile_part part_of(const nq_colour_tile *colour, unsigned part) {
    const nq_lane_format *format = colour->format;
    return (nq_tile_part){
        .tile = {nq_cell(colour->tile, part * format->part_cells), colour->tile.stride,
                 colour->tile.wide},
        .slots = colour->lanes->list_counts[part],
        .rows = (const uint16_t *)colour->lanes->slot_rows.items + part * format->stride,
    };
}

void nq_complete_tile(const nq_tiles *tiles, unsigned colour, nq_effort *effort) {
    const nq_colour_tile *own = &tiles->colours[colour];
    const nq_image_slots *images = own->lanes->images.items;
    nq_tile_sets probes = {tiles->colours[!colour].sets, own->rows_filled, colour, tiles->n / 2};
    for (unsigned part = 0; part < own->lanes->part_count; part++)
        nq_spend(effort, 2 * nq_copy_images(part_of(own, part).tile, &images[part], probes));
}

void nq_clear_tile(nq_colour_tile *colour, nq_effort *effort) {
    size_t cells = (size_t)colour->rows_filled * colour->tile.stride;
    for (unsigned part = 0; colour->filled && part < colour->lanes->part_count; part++) {
        nq_tile tile = part_of(colour, part).tile;
        memset(nq_cell(tile, tile.stride), 0, cells * (tile.wide ? 4 : 2));
        nq_spend(effort, cells / 4);
    }
    colour->filled = false;
}

// `z` and `w` number the lists of this tile.
static inline unsigned weight_at(const nq_tiles *tiles, unsigned part, size_t z, size_t w) {
    return nq_weight(tiles->split, tiles->even_sets, tiles->x + part, tiles->y,
                     tiles->colours[NQ_WHITE].first_set + (unsigned)z,
                     tiles->colours[NQ_BLACK].first_set + (unsigned)w);
}

// The few w that do not rank below x weigh differently, so they are summed apart.
static nq_wide tied_products(const nq_tiles *tiles, unsigned part, const nq_tile_part *white,
                             const nq_tile_part *black, size_t w_slot) {
    size_t w = black->rows[w_slot] - 1U;
    nq_wide sum = 0;
    for (size_t slot = 0, slots = weight_at(tiles, part, 0, w) ? white->slots : 0; slot < slots;
         slot++) {
        uint64_t product =
            (uint64_t)nq_count_at(white->tile, (w + 1) * white->tile.stride + slot) *
            nq_count_at(black->tile, (size_t)white->rows[slot] * black->tile.stride + w_slot);
        sum += (nq_wide)product * weight_at(tiles, part, white->rows[slot] - 1U, w);
    }
    return sum;
}

nq_wide nq_multiply_part(const nq_tiles *tiles, unsigned part, nq_effort *effort) {
    const nq_colour_tile *colours = tiles->colours;
    nq_tile_part white = part_of(&colours[NQ_WHITE], part),
                 black = part_of(&colours[NQ_BLACK], part);
    unsigned first_tie = nq_first_tie(tiles->split, tiles->x + part);
    nq_wide sum = 0;
    uint16_t untied_rows[NQ_MAX_TILE_SETS + 1] = {0};
    for (size_t slot = 0; slot < black.slots; slot++)
        if (colours[NQ_BLACK].first_set + black.rows[slot] - 1 >= first_tie)
            sum += tied_products(tiles, part, &white, &black, slot);
        else
            untied_rows[slot] = black.rows[slot];
    black.rows = untied_rows;

    uint64_t sums[NQ_MAX_TILE_SETS + 1];
    colours[NQ_WHITE].format->kernel->multiply(&white, &black, sums);
    for (size_t slot = 0; slot < white.slots; slot++)
        sum += (nq_wide)sums[slot] * weight_at(tiles, part, white.rows[slot] - 1U, 0);
    nq_spend(effort, white.slots * (black.slots + 15) + 100);
    return sum;
}

static unsigned light_weight_at(const nq_tiles *tiles, unsigned part, size_t list, size_t slot) {
    return tiles->split->heavy_colour == NQ_WHITE ? weight_at(tiles, part, list, slot)
                                                  : weight_at(tiles, part, slot, list);
}

void nq_weigh_part(const nq_tiles *tiles, unsigned part, nq_effort *effort) {
    const nq_colour_tile *heavy = &tiles->colours[tiles->split->heavy_colour];
    const nq_colour_tile *light = &tiles->colours[!tiles->split->heavy_colour];
    nq_tile_part counts = part_of(light, part);
    size_t lists = heavy->lanes->list_counts[part];
    uint16_t weights[NQ_MAX_TILE_SETS + 1] = {0};
    for (size_t list = 0; list < lists; list++) {
        // Rows whose first slots weigh the same weigh the same throughout, and most do.
        if (light_weight_at(tiles, part, list, 0) != weights[0])
            for (size_t slot = 0; slot < counts.slots; slot++)
                weights[slot] = (uint16_t)light_weight_at(tiles, part, list, slot);
        light->format->kernel->weigh(nq_tile_row(counts.tile, list + 1), weights, counts.slots);
    }
    nq_spend(effort, lists * (counts.slots / 3 + 15) + 100);
}
