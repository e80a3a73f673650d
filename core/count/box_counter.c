// Sets up, divides and frees the counter of a box. box_loop.c runs it.
#include "count/box_counter.h"

#include <assert.h>
#include <string.h>

enum { LEAST_SIDE = 4 }; // of a part that is worth making the other side's lists again for

static void count_batches(nq_box_counter *counter) {
    size_t xs = nq_range_size(counter->box.ranges[NQ_ROWS][NQ_EVEN]);
    counter->batch_count = (unsigned)nq_divide_up(xs, counter->tuning.batch);
}

// Shapes need rings, and a tile of the colour's own. Row shapes need that of both colours, since a
// sparse one changes the other's tile by weighing it.
__attribute__((unused)) static bool suits(nq_tuning tuning, const nq_split *split, unsigned n) {
    bool dense = tuning.layouts[split->heavy_colour] == NQ_DENSE;
    bool column_shapes = split->in_rings && n % 2 == 0;
    return (!tuning.by_row_shape || (split->in_rings && dense && tuning.batch == 1)) &&
           (!tuning.by_shape[NQ_WHITE] || (column_shapes && dense)) &&
           (!tuning.by_shape[NQ_BLACK] ||
            (column_shapes && nq_colour_size(split, n, NQ_BLACK) > 0));
}

void nq_box_start(nq_box_counter *counter, const nq_geometry *board, const nq_split *split,
                  const nq_kernel_code *kernel, const nq_box *box, nq_tuning tuning) {
    counter->board = board;
    counter->split = counter->tiles.split = split;
    counter->box = *box;
    counter->tuning = tuning;
    counter->sum = 0;
    counter->phase = NQ_RANKING_SETS;
    counter->kinds_ranked = 0;
    count_batches(counter);
    assert(counter->batch_count <= NQ_MAX_BATCHES && tuning.batch <= NQ_MAX_BATCH);
    assert(suits(tuning, split, board->n));
    for (unsigned colour = 0; colour < 2; colour++) {
        unsigned odd_rows = nq_class_size(split, board->n, colour, NQ_ODD);
        unsigned queens = nq_colour_size(split, board->n, colour);
        bool dense = tuning.layouts[colour] == NQ_DENSE;
        assert(dense ? queens <= 2 * NQ_MAX_DENSE_CLASS_SIZE : colour == split->heavy_colour);
        counter->formats[colour] = (nq_colour_format){
            .kernel = kernel,
            .colour = colour,
            .layout = tuning.layouts[colour],
            .by_shape = tuning.by_shape[colour],
            .leaf_lanes = dense ? NQ_LEAF_LANES : 8 * kernel->vector_bytes,
            .codes = !dense && odd_rows > 6 ? 2 : 1,
            .slice_count = 2 * board->n + 1,
        };
        if (!dense && tuning.by_load)
            nq_weigh_diagonals(&counter->formats[colour], queens);
    }
}

// Gives up the later tiles. Otherwise it narrows `rest` to the present tile.
static bool divide_tiles(nq_box_counter *counter, nq_box *rest) {
    for (unsigned parity = 0; parity < 2; parity++) {
        nq_range *own = &counter->box.ranges[NQ_COLUMNS][parity],
                 *given = &rest->ranges[NQ_COLUMNS][parity];
        if (counter->columns[parity].end < nq_columns_end(counter->split, &counter->box, parity)) {
            own->end = given->first = counter->columns[parity].end;
            return true;
        }
        *given = counter->columns[parity];
    }
    return false;
}

// Halving y would have both halves make all the lanes. So while most of those are still to be made,
// it halves x instead, and begins its tile again.
static bool divide_xs(nq_box_counter *counter, nq_box *rest) {
    nq_range *xs = &counter->box.ranges[NQ_ROWS][NQ_EVEN];
    unsigned width = nq_range_size(*xs);
    bool early = counter->phase < NQ_OPENING_BLOCK && 2 * counter->batch < counter->batch_count;
    if (!early || width < 2 * LEAST_SIDE)
        return false;
    xs->end = rest->ranges[NQ_ROWS][NQ_EVEN].first = xs->first + width / 2;
    count_batches(counter);
    counter->phase = NQ_OPENING_TILE;
    return true;
}

static bool divide_ys(nq_box_counter *counter, nq_box *rest) {
    nq_range *ys = &counter->box.ranges[NQ_ROWS][NQ_ODD];
    unsigned middle = (unsigned)nq_max(counter->block.end, (counter->y + ys->end + 2) / 2);
    if (middle + LEAST_SIDE > ys->end)
        return false;
    ys->end = rest->ranges[NQ_ROWS][NQ_ODD].first = middle;
    return true;
}

bool nq_box_divide(nq_box_counter *counter, nq_box *rest) {
    if (counter->phase <= NQ_OPENING_TILE || counter->phase == NQ_BOX_DONE)
        return false;
    *rest = counter->box;
    bool tall = nq_range_size(counter->box.ranges[NQ_ROWS][NQ_ODD]) > NQ_UNIT_HEIGHT;
    return divide_tiles(counter, rest) || (tall && divide_ys(counter, rest)) ||
           divide_xs(counter, rest) || divide_ys(counter, rest);
}

void nq_box_counter_free(nq_box_counter *counter) {
    for (unsigned i = 0; i < 2; i++) {
        nq_free(counter->sets[NQ_ROWS][i].items);
        nq_free(counter->sets[NQ_COLUMNS][i].items);
        nq_free(counter->tile_counts[i].items);
        nq_free(counter->images[i].items);
        for (unsigned y = 0; y < NQ_MAX_BLOCK; y++)
            nq_probes_free(&counter->probes[y][i]);
        for (unsigned batch = 0; batch < NQ_MAX_BATCHES; batch++)
            nq_lanes_free(&counter->lanes[batch][i]);
    }
    nq_lister_free(&counter->lister);
    nq_arranger_free(&counter->arranger);
    nq_matcher_free(&counter->matcher);
    memset(counter, 0, sizeof *counter);
}
