// No sum can wrap. test_plan.c checks the sizes below for every split.
// - A byte counts the s lanes of a slot (dense.h), where s is 4 or 8. That fits for a list of up to
//   255 / s probes. For a longer list it counts carries: it begins a run below 64, and 384 / s
//   probes add at most 192. At the list's end it is below 64 again, and becomes at most 2 * 63 + s.
// - A cell is at most the product of its two lists' lengths. It has 16 bits only if the longest
//   lists prove that it fits, with its weight if it gets one (box_counter.c).
// - Otherwise it has 32. A dense colour has at most 16 queens, so a cell is at most 8! * 8! < 2^31.
// - A tile has at most 1024 values of w. With two dense colours the worst split is 16/13, where a
//   sum of products over w is at most 1024 * 8! * 8! * 7! * 6! < 2^63.
//   x86_multiply.h sums in 32 bits only where it sees that all counts are small enough.
// - Beside a sparse colour, the other has at most 14 queens. So a weighed cell is at most
//   24 * 7! * 7! < 2^30, and a kernel adds fewer than 2^13 of them in 64 bits.
// - All further sums have 128 bits.
#include "count/match/products.h"

#include <assert.h>
#include <string.h>

static nq_tile tile_of(const nq_colour_tile *colour, unsigned x) {
    return nq_tile_from(colour->tile, (size_t)x * colour->format->x_stride);
}

void nq_complete_tile(const nq_colour_tile *colour, const nq_images *images, nq_effort *effort) {
    for (unsigned x = 0; x < colour->lanes->x_count; x++)
        nq_spend(effort, 2 * nq_copy_images(images, tile_of(colour, x),
                                            colour->lanes->list_counts[x], colour->probe_lists));
}

void nq_clear_tile(nq_colour_tile *colour, nq_effort *effort) {
    if (!colour->filled)
        return;
    size_t rows = 0;
    for (unsigned x = 0; x < colour->lanes->x_count; x++)
        rows = nq_max(rows, colour->lanes->list_counts[x]);
    size_t bytes = rows * colour->tile.stride * (colour->tile.wide ? 4 : 2);
    memset(colour->tile.counts, 0, bytes);
    nq_spend(effort, bytes / 16);
    colour->filled = false;
}

// `z` and `w` number the lists of this tile.
static inline unsigned weight_at(const nq_tiles *tiles, unsigned x, size_t z, size_t w) {
    return nq_weight(tiles->split, tiles->even_sets, tiles->first_x + x, tiles->y,
                     tiles->colours[NQ_WHITE].first_set + (unsigned)z,
                     tiles->colours[NQ_BLACK].first_set + (unsigned)w);
}

nq_wide nq_multiply_tiles(const nq_tiles *tiles, unsigned x, nq_effort *effort) {
    const nq_colour_tile *colours = tiles->colours;
    nq_tile white = tile_of(&colours[NQ_WHITE], x), black = tile_of(&colours[NQ_BLACK], x);
    assert(white.wide == black.wide);
    size_t z_end = colours[NQ_WHITE].lanes->list_counts[x];
    size_t w_end = colours[NQ_BLACK].lanes->list_counts[x], first_w = colours[NQ_BLACK].first_set;
    // Below the first w that ties with x, the weight depends on z alone.
    size_t first_tie = nq_first_tie(tiles->split, tiles->first_x + x);
    size_t untied = nq_min(w_end, nq_max(first_tie, first_w) - first_w);

    uint64_t sums[NQ_MAX_TILE_SETS];
    colours[NQ_WHITE].format->kernel->multiply(white, black, z_end, untied, sums);
    nq_wide sum = 0;
    for (size_t z = 0; z < z_end; z++)
        sum += (nq_wide)sums[z] * weight_at(tiles, x, z, 0);
    for (size_t w = untied; w < w_end && weight_at(tiles, x, 0, w); w++)
        for (size_t z = 0; z < z_end; z++) {
            uint64_t product = (uint64_t)nq_count_at(white, z * white.stride + w) *
                               nq_count_at(black, w * black.stride + z);
            sum += (nq_wide)product * weight_at(tiles, x, z, w);
        }
    nq_spend(effort, z_end * (untied * 3 / 4 + 15) + 100);
    return sum;
}

// Where white is heavy, a row is one w, and only those that tie with x weigh differently.
static void weigh_by_cell(const nq_tiles *tiles, unsigned x, size_t w, size_t cells,
                          uint16_t *weights) {
    if (weight_at(tiles, x, 0, w) != weights[0])
        for (size_t z = 0; z < cells; z++)
            weights[z] = (uint16_t)weight_at(tiles, x, z, w);
}

// Black is heavy only on boards where no w ties, so a row, which is one z, has one weight.
static void weigh_by_row(const nq_tiles *tiles, unsigned x, size_t z, size_t cells,
                         uint16_t *weights) {
    assert(nq_first_tie(tiles->split, x) == tiles->split->sets[NQ_COLUMNS][NQ_ODD]);
    uint16_t weight = (uint16_t)weight_at(tiles, x, z, 0);
    for (size_t w = 0, end = weight != weights[0] ? cells : 0; w < end; w++)
        weights[w] = weight;
}

void nq_weigh_tile(const nq_tiles *tiles, unsigned x, nq_effort *effort) {
    unsigned heavy = tiles->split->heavy_colour;
    const nq_colour_tile *light = &tiles->colours[!heavy];
    size_t rows = light->lanes->list_counts[x], cells = tiles->colours[heavy].lanes->list_counts[x];
    uint16_t weights[NQ_MAX_TILE_SETS] = {0}; // kept from one row to the next
    for (size_t row = 0; row < rows; row++) {
        (heavy == NQ_WHITE ? weigh_by_cell : weigh_by_row)(tiles, x, row, cells, weights);
        light->format->kernel->weigh(nq_tile_row(tile_of(light, x), row), weights, cells);
    }
    nq_spend(effort, rows * (cells / 4 + 15) + 100);
}
