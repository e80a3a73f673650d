// Lists for all column sets at once would take gigabytes on large boards, and lists made anew for
// each (x, y) would take longer than matching them. So the loops are:
//
//   for each tile of (z, w):
//       for each batch of x: make the lanes (x, z) of white and (~x, ~w) of black
//       for each block of y:
//           for each y: make the probes (y, w) of white and (~y, ~z) of black
//           for each batch and y, in the order of tile_order.h: match them (box_match.c)
//
// A colour's lanes have the columns whose parity is that colour's number, and its probes the
// others. The loops are written as phases, so that they can pause anywhere.
#include "count/box_loop.h"

#include <assert.h>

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

unsigned nq_lists_for(const nq_box_counter *counter, unsigned parity, nq_range xs, unsigned y) {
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
    unsigned lists = nq_lists_for(counter, !counter->colour, only_x, y)
                         ? nq_lists_for(counter, counter->colour, only_x, y)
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
                  nq_lists_for(counter, !colour, x_range(counter), counter->y));
    counter->phase = NQ_LISTING_PROBES;
}

static bool y_counts(const nq_box_counter *counter, unsigned y) {
    return nq_lists_for(counter, NQ_EVEN, x_range(counter), y) &&
           nq_lists_for(counter, NQ_ODD, x_range(counter), y);
}

static void begin_tile_order(nq_box_counter *counter) {
    nq_tile_order_start(&counter->tile_order, counter->board->n, counter->batch_count,
                        sets_of(counter, NQ_ROWS, NQ_ODD) + counter->block.first,
                        nq_range_size(counter->block));
    counter->phase = NQ_BEGINNING_PAIRING;
}

// ---- The phases ----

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
    enter_tile(counter, NQ_EVEN, counter->box.ranges[NQ_COLUMNS][NQ_EVEN].first);
    enter_tile(counter, NQ_ODD, counter->box.ranges[NQ_COLUMNS][NQ_ODD].first);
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

bool nq_box_run(nq_box_counter *counter, nq_effort *effort) {
    static void (*const phases[])(nq_box_counter *, nq_effort *) = {
        [NQ_RANKING_SETS] = rank_sets,
        [NQ_OPENING_TILE] = open_tile,
        [NQ_LISTING_LANES] = list_lanes,
        [NQ_ARRANGING_LANES] = arrange_lanes,
        [NQ_OPENING_BLOCK] = open_block,
        [NQ_LISTING_PROBES] = list_probes,
        [NQ_BEGINNING_PAIRING] = nq_begin_pairing,
        [NQ_MATCHING] = nq_match_colour,
        [NQ_WEIGHING] = nq_weigh_next_x,
        [NQ_SUMMING] = nq_sum_next_x,
    };
    while (counter->phase != NQ_BOX_DONE && !nq_exhausted(effort) && effort->status == NQ_OK)
        phases[counter->phase](counter, effort);
    return counter->phase == NQ_BOX_DONE;
}
