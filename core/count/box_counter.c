// Lists for all column sets at once would take gigabytes on large boards, and lists made anew for
// each (x, y) would take longer than matching them. So the loops are:
//
//   for each tile of (z, w):
//       for each batch of x: make the lanes (x, z) of white and (~x, ~w) of black
//       for each block of y:
//           for each y: make the probes (y, w) of white and (~y, ~z) of black
//           for each batch and y, in the order of tile_order.h: match them
//
// A colour's lanes have the columns whose parity is that colour's number, and its probes the
// others. The loops are written as phases, so that they can pause anywhere.
#include "count/box_counter.h"

#include <assert.h>
#include <string.h>

// ---- Where the loops stand ----

static const nq_ranked_set *sets_of(const nq_box_counter *counter, unsigned axis, unsigned parity) {
    return counter->sets[axis][parity].items;
}

static const nq_ranked_set *x_set(const nq_box_counter *counter, unsigned x) {
    return &sets_of(counter, NQ_ROWS, NQ_EVEN)[nq_x_set(counter->split, x)];
}

static nq_range x_range(const nq_box_counter *counter) {
    return counter->box.ranges[NQ_ROWS][NQ_EVEN];
}

static nq_range y_range(const nq_box_counter *counter) {
    return counter->box.ranges[NQ_ROWS][NQ_ODD];
}

static nq_range batch_range(const nq_box_counter *counter) {
    nq_range all = x_range(counter);
    nq_range batch = nq_share(nq_range_size(all), counter->batch_count, counter->batch);
    return (nq_range){all.first + batch.first, all.first + batch.end};
}

static nq_lanes *lanes_of(nq_box_counter *counter, unsigned colour) {
    return &counter->lanes[counter->batch][colour];
}

static bool is_sparse(const nq_box_counter *counter, unsigned colour) {
    return counter->formats[colour].layout == NQ_SPARSE;
}

static nq_probes *probes_of(nq_box_counter *counter, unsigned colour) {
    return &counter->probes[counter->y - counter->block.first][colour];
}

// Moves on to the batch's next x, and returns false if there is none.
static bool next_x(nq_box_counter *counter) {
    return ++counter->x_in_batch < nq_range_size(batch_range(counter));
}

// Counting by shape needs all moves and reflections of a column set in the same tile. For white,
// those are its family. Black's are the complements, which may lie anywhere on the ring.
static unsigned closed_end(const nq_box_counter *counter, unsigned parity, size_t end) {
    if (end == 0)
        return 0;
    const nq_ranked_set *last = &sets_of(counter, NQ_COLUMNS, parity)[end - 1];
    return counter->formats[NQ_BLACK].by_shape   ? last->ring_end
           : counter->formats[NQ_WHITE].by_shape ? last->family_end
                                                 : (unsigned)end;
}

// How many of the tile's column sets, from its first, can count with some x in `xs` and this y or a
// later one. Symmetry allows more as x grows. Spread falls with rank, and so allows fewer.
static unsigned lists_for(const nq_box_counter *counter, unsigned parity, nq_range xs, unsigned y) {
    const nq_split *split = counter->split;
    if (y >= y_range(counter).end || y >= nq_sets_with(split, xs.end - 1, NQ_ROWS, NQ_ODD))
        return 0;
    const nq_ranked_set *own = sets_of(counter, NQ_COLUMNS, parity);
    int needed = split->least_spread - x_set(counter, xs.first)->spread -
                 sets_of(counter, NQ_ROWS, NQ_ODD)[y].spread -
                 sets_of(counter, NQ_COLUMNS, !parity)[counter->columns[!parity].first].spread;
    nq_range tile = counter->columns[parity];
    unsigned end = closed_end(
        counter, parity, nq_min(tile.end, nq_sets_with(split, xs.end - 1, NQ_COLUMNS, parity)));
    while (end > tile.first && own[end - 1].spread < needed)
        end--;
    return end > tile.first ? end - tile.first : 0;
}

static void start_listing(nq_box_counter *counter, unsigned row_parity, const nq_ranked_set *rows,
                          unsigned lists) {
    unsigned colour = counter->colour;
    nq_lister_start(&counter->lister, counter->board, &counter->formats[colour], row_parity,
                    rows->lines[colour], counter->tiles.colours[row_parity ^ colour].sets, lists);
}

// ---- Moving on: each function begins a phase for the present batch, y and colour ----

static void enter_tile(nq_box_counter *counter, unsigned parity, unsigned first) {
    size_t last = nq_columns_end(counter->split, &counter->box, parity);
    size_t left = last > first ? last - first : 0;
    size_t size =
        nq_divide_up(left, nq_max(1, nq_divide_up(left, counter->tuning.tile_sets[parity])));
    size_t most = is_sparse(counter, !parity) ? NQ_MAX_SPARSE_LISTS : NQ_MAX_TILE_SETS;
    while (size && closed_end(counter, parity, first + size) - first > most)
        size--;
    counter->columns[parity] =
        (nq_range){first, size ? closed_end(counter, parity, first + size) : first};
    counter->phase = NQ_OPENING_TILE;
}

static void enter_first_tile(nq_box_counter *counter) {
    for (unsigned parity = 0; parity < 2; parity++)
        enter_tile(counter, parity, counter->box.ranges[NQ_COLUMNS][parity].first);
    counter->y = y_range(counter).first;
    counter->block = (nq_range){counter->y, counter->y};
}

static void next_tile(nq_box_counter *counter) {
    enter_tile(counter, NQ_ODD, counter->columns[NQ_ODD].end);
    if (nq_range_size(counter->columns[NQ_ODD]) == 0) {
        enter_tile(counter, NQ_ODD, counter->box.ranges[NQ_COLUMNS][NQ_ODD].first);
        enter_tile(counter, NQ_EVEN, counter->columns[NQ_EVEN].end);
    }
}

static void begin_x(nq_box_counter *counter) {
    unsigned x = batch_range(counter).first + counter->x_in_batch, y = y_range(counter).first;
    nq_range only_x = {x, x + 1};
    unsigned lists = lists_for(counter, !counter->colour, only_x, y)
                         ? lists_for(counter, counter->colour, only_x, y)
                         : 0;
    nq_lanes *lanes = lanes_of(counter, counter->colour);
    lanes->list_counts[counter->x_in_batch] = lists;
    lanes->x_count = counter->x_in_batch + 1;
    start_listing(counter, NQ_EVEN, x_set(counter, x), lists);
}

static void begin_lanes(nq_box_counter *counter, unsigned colour) {
    nq_lister_clear(&counter->lister);
    counter->colour = colour;
    counter->x_in_batch = 0;
    begin_x(counter);
    counter->phase = NQ_LISTING_LANES;
}

static void begin_batch(nq_box_counter *counter) {
    nq_tile_order_set_batch(&counter->tile_order, counter->board->n, counter->batch,
                            x_set(counter, batch_range(counter).first));
    begin_lanes(counter, NQ_WHITE);
}

static void begin_probes(nq_box_counter *counter, unsigned colour) {
    counter->colour = colour;
    nq_lister_clear(&counter->lister);
    start_listing(counter, NQ_ODD, &sets_of(counter, NQ_ROWS, NQ_ODD)[counter->y],
                  lists_for(counter, !colour, x_range(counter), counter->y));
    counter->phase = NQ_LISTING_PROBES;
}

static bool y_counts(const nq_box_counter *counter, unsigned y) {
    return lists_for(counter, NQ_EVEN, x_range(counter), y) &&
           lists_for(counter, NQ_ODD, x_range(counter), y);
}

static void begin_tile_order(nq_box_counter *counter) {
    nq_tile_order_start(&counter->tile_order, counter->board->n, counter->batch_count,
                        sets_of(counter, NQ_ROWS, NQ_ODD) + counter->block.first,
                        nq_range_size(counter->block));
    counter->phase = NQ_BEGINNING_PAIRING;
}

// ---- The phases that make the lists ----

static void rank_sets(nq_box_counter *counter, nq_effort *effort) {
    unsigned axis = counter->kinds_ranked / 2, parity = counter->kinds_ranked % 2;
    size_t count = counter->split->sets[axis][parity];
    nq_array *sets = &counter->sets[axis][parity];
    if (!nq_array_fit(sets, count, sizeof(nq_ranked_set), effort))
        return;
    nq_rank_sets(counter->split, counter->board, axis, parity, sets->items);
    nq_spend(effort, 400 * count + 8 * (size_t)nq_all_lines(counter->board->n, parity));
    if (++counter->kinds_ranked < 4)
        return;
    counter->tiles.even_sets = sets_of(counter, NQ_COLUMNS, NQ_EVEN);
    enter_first_tile(counter);
}

static nq_tile_side tile_side(const nq_box_counter *counter, unsigned parity, unsigned colour) {
    nq_range range = counter->columns[parity];
    return (nq_tile_side){sets_of(counter, NQ_COLUMNS, parity) + range.first, nq_range_size(range),
                          colour, nq_line_count(counter->board->n, parity)};
}

static bool prepare_tile(nq_box_counter *counter, unsigned colour, nq_effort *effort) {
    unsigned owner = is_sparse(counter, colour) ? !colour : colour;
    nq_tile_side lanes = tile_side(counter, owner, owner),
                 probes = tile_side(counter, !owner, owner);
    nq_colour_format *format = &counter->formats[colour];
    assert(lanes.count <= NQ_MAX_TILE_SETS && probes.count <= NQ_MAX_TILE_SETS);
    assert(owner == colour || lanes.count <= NQ_MAX_SPARSE_LISTS);
    size_t most_xs = nq_divide_up(nq_range_size(x_range(counter)), counter->batch_count);
    format->x_stride = (uint32_t)nq_round_up(probes.count, NQ_TILE_ALIGNMENT);
    // An odd multiple keeps the rows from competing for the same few lines of the cache.
    format->row_stride = (uint32_t)most_xs * format->x_stride | NQ_TILE_ALIGNMENT;
    size_t cells = nq_round_up(lanes.count, NQ_TILE_ALIGNMENT) * format->row_stride;
    if (!nq_array_renew(&counter->tile_counts[owner], cells, sizeof(uint32_t), effort) ||
        (format->by_shape && !nq_array_fit(&counter->images[colour], 1, sizeof(nq_images), effort)))
        return false;
    if (format->by_shape)
        nq_find_images(counter->images[colour].items, lanes, probes);
    counter->tiles.colours[colour] = (nq_colour_tile){
        .format = format,
        .sets = tile_side(counter, colour, colour).sets,
        .first_set = counter->columns[colour].first,
        .tile = {.counts = counter->tile_counts[owner].items, .stride = format->row_stride},
    };
    return true;
}

static void open_tile(nq_box_counter *counter, nq_effort *effort) {
    if (nq_range_size(counter->columns[NQ_EVEN]) == 0 ||
        nq_range_size(counter->columns[NQ_ODD]) == 0) {
        counter->phase = NQ_BOX_DONE;
        return;
    }
    if (!prepare_tile(counter, NQ_WHITE, effort) || !prepare_tile(counter, NQ_BLACK, effort))
        return;
    counter->tiles_opened++;
    counter->batch = 0;
    counter->y = y_range(counter).first;
    counter->block = (nq_range){counter->y, counter->y};
    begin_batch(counter);
}

// The lanes that the batch will have if its other x are like those so far, with one x to spare.
static size_t expected_lanes(const nq_box_counter *counter) {
    size_t listed = counter->x_in_batch + 1, xs = nq_range_size(batch_range(counter));
    return listed == xs ? 0 : nq_placement_count(&counter->lister) / listed * (xs + 1);
}

static void list_lanes(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_lister_run(&counter->lister, effort))
        return;
    // Growing the array would take a long copy with no pause in it, and room for both arrays.
    // So the batch starts again in a larger one.
    nq_array *placements = &counter->lister.placements;
    size_t expected = expected_lanes(counter);
    if (expected * sizeof(nq_placement) > placements->bytes) {
        if (nq_array_renew(placements, expected, sizeof(nq_placement), effort))
            begin_lanes(counter, counter->colour);
        return;
    }
    nq_label_lanes(&counter->formats[counter->colour], &counter->lister, counter->x_in_batch,
                   effort);
    if (next_x(counter)) {
        begin_x(counter);
        return;
    }
    if (nq_arranger_start(&counter->arranger, &counter->formats[counter->colour], &counter->lister,
                          lanes_of(counter, counter->colour), effort))
        counter->phase = NQ_ARRANGING_LANES;
}

static void arrange_lanes(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_arranger_run(&counter->arranger, effort))
        return;
    if (counter->colour == NQ_WHITE)
        begin_lanes(counter, NQ_BLACK);
    else if (++counter->batch < counter->batch_count)
        begin_batch(counter);
    else
        counter->phase = NQ_OPENING_BLOCK;
}

// A block is one y, or the rest of its ring if tiles are to be used again.
static void open_block(nq_box_counter *counter, nq_effort *effort) {
    unsigned first = counter->block.end, end = first + 1;
    nq_spend(effort, 100);
    if (!y_counts(counter, first)) {
        next_tile(counter);
        return;
    }
    unsigned ring_end = sets_of(counter, NQ_ROWS, NQ_ODD)[first].ring_end;
    while (counter->tuning.by_row_shape && end < ring_end && y_counts(counter, end))
        end++;
    counter->block = (nq_range){first, end};
    counter->y = first;
    begin_probes(counter, NQ_WHITE);
}

static void list_probes(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_lister_run(&counter->lister, effort) ||
        !nq_probes_fill(probes_of(counter, counter->colour), &counter->formats[counter->colour],
                        &counter->lister, effort))
        return;
    if (counter->colour == NQ_WHITE)
        begin_probes(counter, NQ_BLACK);
    else if (++counter->y < counter->block.end)
        begin_probes(counter, NQ_WHITE);
    else
        begin_tile_order(counter);
}

// ---- The phases of a pairing ----

// At each pairing, a batch of x meets one y: match the light colour, then the heavy one, and sum
// the products. A colour whose tile from the last pairing still serves is not matched again.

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
    tile.probe_lists = lists_for(counter, !colour, batch_range(counter), counter->y);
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

static void begin_pairing(nq_box_counter *counter, nq_effort *effort) {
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

static void match_colour(nq_box_counter *counter, nq_effort *effort) {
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

static void weigh_next_x(nq_box_counter *counter, nq_effort *effort) {
    nq_weigh_tile(&counter->tiles, counter->x_in_batch, effort);
    if (!next_x(counter))
        match_next_colour(counter, effort);
}

static void sum_next_x(nq_box_counter *counter, nq_effort *effort) {
    counter->sum += nq_multiply_tiles(&counter->tiles, counter->x_in_batch, effort);
    if (!next_x(counter))
        next_pairing(counter, effort);
}

// ---- Starting, running and freeing ----

static void count_batches(nq_box_counter *counter) {
    size_t xs = nq_range_size(counter->box.ranges[NQ_ROWS][NQ_EVEN]);
    counter->batch_count = (unsigned)nq_divide_up(xs, counter->tuning.batch);
}

// A colour can reuse shapes only if its sets are ranked in rings and it has a tile of its own, as a
// dense colour does. Row shapes need both colours to be dense, since a sparse one changes the
// other's tile by weighing it.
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
    counter->kinds_ranked = counter->tiles_opened = 0;
    count_batches(counter);
    assert(counter->batch_count <= NQ_MAX_BATCHES && tuning.batch <= NQ_MAX_BATCH);
    assert(suits(tuning, split, board->n));
    for (unsigned colour = 0; colour < 2; colour++) {
        unsigned odd_rows = nq_class_size(split, board->n, colour, NQ_ODD);
        unsigned groups = nq_group_count(odd_rows, tuning.triples[colour]);
        unsigned queens = nq_colour_size(split, board->n, colour);
        bool dense = tuning.layouts[colour] == NQ_DENSE;
        assert(dense ? queens <= 2 * NQ_MAX_DENSE_CLASS_SIZE : colour == split->heavy_colour);
        assert(tuning.triples[colour] <= (dense ? odd_rows / 3 : 0));
        // A word holds two dense offsets, or three sparse pairs and the number of their list.
        unsigned code_words = groups > (dense ? 2 : 3) ? 2 : 1;
        counter->formats[colour] = (nq_colour_format){
            .kernel = kernel,
            .colour = colour,
            .layout = tuning.layouts[colour],
            .flat = tuning.flat,
            .by_shape = tuning.by_shape[colour],
            .leaf_lanes = dense ? NQ_LEAF_LANES : 8 * kernel->vector_bytes,
            .triples = tuning.triples[colour],
            .code_words = code_words,
            .slice_count = 2 * board->n + 1,
        };
        if (!dense && tuning.by_load)
            nq_weigh_diagonals(&counter->formats[colour], queens);
    }
}

// The lanes for some y serve every later one, since spread only falls.
bool nq_box_continue(nq_box_counter *counter, const nq_box *box) {
    nq_box moved = counter->box;
    moved.ranges[NQ_ROWS][NQ_ODD] = box->ranges[NQ_ROWS][NQ_ODD];
    if (counter->phase != NQ_BOX_DONE || counter->tiles_opened != 1 ||
        memcmp(&moved, box, sizeof moved) != 0 ||
        box->ranges[NQ_ROWS][NQ_ODD].first < y_range(counter).first)
        return false;
    counter->box = *box;
    counter->sum = 0;
    enter_first_tile(counter);
    counter->phase = NQ_OPENING_BLOCK;
    return true;
}

bool nq_box_run(nq_box_counter *counter, nq_effort *effort) {
    static void (*const phases[])(nq_box_counter *, nq_effort *) = {
        [NQ_RANKING_SETS] = rank_sets,          [NQ_OPENING_TILE] = open_tile,
        [NQ_LISTING_LANES] = list_lanes,        [NQ_ARRANGING_LANES] = arrange_lanes,
        [NQ_OPENING_BLOCK] = open_block,        [NQ_LISTING_PROBES] = list_probes,
        [NQ_BEGINNING_PAIRING] = begin_pairing, [NQ_MATCHING] = match_colour,
        [NQ_WEIGHING] = weigh_next_x,           [NQ_SUMMING] = sum_next_x,
    };
    while (counter->phase != NQ_BOX_DONE && !nq_exhausted(effort) && effort->status == NQ_OK)
        phases[counter->phase](counter, effort);
    return counter->phase == NQ_BOX_DONE;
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

// ---- Giving a part of the box to another thread ----

// Each part makes its lists anew, which does not pay for fewer values of x or y than this.
enum { LEAST_SIDE = 4 };

// Gives the tiles after the present one to `rest`. If there are none, it narrows `rest` to the
// present tile and returns false.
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

// If y were halved, both halves would have to make all the lanes. So while most lanes are still to
// be made, this halves x instead, and begins the present tile again.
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
