// Lists for all column sets at once would take gigabytes on large boards, and lists made anew for
// each (x, y) would take longer than matching them. So the loops are:
//
//   for each tile of (z, w):
//       for each batch of x: make the lanes (x, z) of white and (~x, ~w) of black
//       for each y: make the probes (y, w) of white and (~y, ~z) of black
//           for each batch of x: match the light colour, then the heavy one, and sum the products
//
// A colour's lanes have the columns whose parity is that colour's number, and its probes the
// others. The loops are written as phases, so that they can pause anywhere.
#include "count/box.h"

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

// Counting by shape needs whole families of column sets.
static unsigned closed_end(const nq_box_counter *counter, unsigned parity, size_t end) {
    bool by_shape = counter->tactics.by_shape[NQ_WHITE] || counter->tactics.by_shape[NQ_BLACK];
    return by_shape && end ? sets_of(counter, NQ_COLUMNS, parity)[end - 1].family_end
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
    nq_lister_start(&counter->lister, counter->board, colour, row_parity, rows->lines[colour],
                    counter->tiles.colours[row_parity ^ colour].sets, lists,
                    row_parity == NQ_EVEN && counter->tactics.by_shape[colour]);
}

// ---- Moving on: each function begins a phase for the present batch, y and colour ----

static void enter_tile(nq_box_counter *counter, unsigned parity, unsigned first) {
    size_t last = nq_columns_end(counter->split, &counter->box, parity);
    size_t left = last > first ? last - first : 0;
    size_t size =
        nq_divide_up(left, nq_max(1, nq_divide_up(left, counter->tactics.tile_sets[parity])));
    while (size && closed_end(counter, parity, first + size) - first > NQ_MAX_TILE_SETS)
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

static void begin_part(nq_box_counter *counter) {
    unsigned x = batch_range(counter).first + counter->part, y = y_range(counter).first;
    nq_range only_x = {x, x + 1};
    unsigned lists = lists_for(counter, !counter->colour, only_x, y)
                         ? lists_for(counter, counter->colour, only_x, y)
                         : 0;
    nq_lanes *lanes = lanes_of(counter, counter->colour);
    lanes->list_counts[counter->part] = lists;
    lanes->part_count = counter->part + 1;
    start_listing(counter, NQ_EVEN, x_set(counter, x), lists);
}

static void begin_lanes(nq_box_counter *counter, unsigned colour) {
    nq_lister_clear(&counter->lister);
    counter->colour = colour;
    counter->part = 0;
    begin_part(counter);
    counter->phase = NQ_LISTING_LANES;
}

static void begin_probes(nq_box_counter *counter, unsigned colour) {
    unsigned lists = lists_for(counter, !colour, x_range(counter), counter->y);
    if (lists == 0) {
        next_tile(counter);
        return;
    }
    counter->colour = colour;
    nq_lister_clear(&counter->lister);
    start_listing(counter, NQ_ODD, &sets_of(counter, NQ_ROWS, NQ_ODD)[counter->y], lists);
    counter->phase = NQ_LISTING_PROBES;
}

static void focus_on_batch(nq_box_counter *counter) {
    counter->tiles.x = batch_range(counter).first;
    counter->tiles.y = counter->y;
    for (unsigned colour = 0; colour < 2; colour++) {
        nq_colour_tile *tile = &counter->tiles.colours[colour];
        tile->lanes = lanes_of(counter, colour);
        tile->rows_filled = lists_for(counter, !colour, batch_range(counter), counter->y);
    }
}

static bool has_placements(const nq_box_counter *counter, unsigned colour) {
    const nq_colour_tile *tile = &counter->tiles.colours[colour];
    return tile->lanes->vector_count && nq_probes_in(&counter->probes[colour], tile->rows_filled);
}

// A count is at most the product of its two lists' lengths.
static void choose_count_width(nq_box_counter *counter) {
    bool wide = counter->tactics.always_wide;
    for (unsigned colour = 0; colour < 2; colour++) {
        uint64_t most =
            (uint64_t)lanes_of(counter, colour)->longest * counter->probes[colour].longest;
        if (!is_sparse(counter, colour))
            wide |= most * (is_sparse(counter, !colour) ? NQ_MAX_WEIGHT : 1) > UINT16_MAX;
    }
    for (unsigned colour = 0; colour < 2; colour++)
        counter->tiles.colours[colour].tile.wide = wide;
}

static void begin_matching(nq_box_counter *counter, unsigned colour, nq_effort *effort) {
    const nq_colour_tile *tile = &counter->tiles.colours[colour];
    nq_matcher_start(&counter->matcher, tile->format, tile->lanes, &counter->probes[colour],
                     tile->rows_filled, tile->tile, effort);
    counter->colour = colour;
    counter->phase = NQ_MATCHING;
}

static void begin_batch(nq_box_counter *counter, unsigned first, nq_effort *effort) {
    for (counter->batch = first; counter->batch < counter->batch_count; counter->batch++) {
        focus_on_batch(counter);
        if (has_placements(counter, NQ_WHITE) && has_placements(counter, NQ_BLACK)) {
            choose_count_width(counter);
            begin_matching(counter, !counter->split->heavy_colour, effort);
            return;
        }
    }
    counter->y++;
    begin_probes(counter, NQ_WHITE);
}

// False after the batch's last part.
static bool next_part(nq_box_counter *counter) {
    return ++counter->part < nq_range_size(batch_range(counter));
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

static void open_tile(nq_box_counter *counter, nq_effort *effort) {
    unsigned lists[2] = {nq_range_size(counter->columns[0]), nq_range_size(counter->columns[1])};
    if (lists[NQ_EVEN] == 0 || lists[NQ_ODD] == 0) {
        counter->phase = NQ_BOX_DONE;
        return;
    }
    for (unsigned colour = 0; colour < 2; colour++) {
        unsigned owner = is_sparse(counter, colour) ? !colour : colour;
        nq_format *format = &counter->formats[colour];
        format->stride = nq_divide_up(lists[owner], NQ_TILE_ALIGNMENT) * NQ_TILE_ALIGNMENT;
        format->part_cells = (1 + lists[!owner]) * format->stride;
        nq_array *counts = &counter->tile_counts[owner];
        if (!nq_array_renew(counts, counter->tactics.batch * format->part_cells, sizeof(uint32_t),
                            effort))
            return;
        unsigned first = counter->columns[colour].first;
        counter->tiles.colours[colour] = (nq_colour_tile){
            .format = format,
            .sets = sets_of(counter, NQ_COLUMNS, colour) + first,
            .first_set = first,
            .tile = {.counts = counts->items, .stride = format->stride},
        };
    }
    counter->batch = 0;
    counter->y = y_range(counter).first;
    begin_lanes(counter, NQ_WHITE);
}

static void list_lanes(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_lister_run(&counter->lister, effort))
        return;
    // Growing later, when it holds most of a batch, would mean a long copy with no pause in it.
    size_t expected = nq_placement_count(&counter->lister) * nq_range_size(batch_range(counter));
    if (counter->part == 0 &&
        !nq_array_fit(&counter->lister.placements, expected, sizeof(nq_placement), effort))
        return;
    if (next_part(counter)) {
        begin_part(counter);
        return;
    }
    nq_arranger_start(&counter->arranger, &counter->formats[counter->colour], &counter->lister,
                      lanes_of(counter, counter->colour));
    counter->phase = NQ_ARRANGING_LANES;
}

static void arrange_lanes(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_arranger_run(&counter->arranger, effort))
        return;
    if (counter->colour == NQ_WHITE)
        begin_lanes(counter, NQ_BLACK);
    else if (++counter->batch < counter->batch_count)
        begin_lanes(counter, NQ_WHITE);
    else
        begin_probes(counter, NQ_WHITE);
}

static void list_probes(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_lister_run(&counter->lister, effort) ||
        !nq_probes_fill(&counter->probes[counter->colour], &counter->formats[counter->colour],
                        &counter->lister, effort))
        return;
    if (counter->colour == NQ_WHITE)
        begin_probes(counter, NQ_BLACK);
    else
        begin_batch(counter, 0, effort);
}

static void match(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_matcher_run(&counter->matcher, effort))
        return;
    unsigned heavy = counter->split->heavy_colour;
    counter->sum += counter->matcher.sum;
    counter->part = 0;
    if (counter->colour == heavy)
        counter->phase = NQ_SUMMING;
    else if (is_sparse(counter, heavy))
        counter->phase = NQ_WEIGHING;
    else
        begin_matching(counter, heavy, effort);
}

static void weigh_part(nq_box_counter *counter, nq_effort *effort) {
    nq_weigh_part(&counter->tiles, counter->part, effort);
    if (!next_part(counter))
        begin_matching(counter, counter->split->heavy_colour, effort);
}

static void sum_part(nq_box_counter *counter, nq_effort *effort) {
    if (is_sparse(counter, counter->split->heavy_colour)) // then the matcher has summed already
        nq_clear_part(&counter->tiles, counter->part, effort);
    else
        counter->sum += nq_multiply_part(&counter->tiles, counter->part, effort);
    if (!next_part(counter))
        begin_batch(counter, counter->batch + 1, effort);
}

bool nq_box_run(nq_box_counter *counter, nq_effort *effort) {
    static void (*const phases[])(nq_box_counter *, nq_effort *) = {
        [NQ_RANKING_SETS] = rank_sets,     [NQ_OPENING_TILE] = open_tile,
        [NQ_LISTING_LANES] = list_lanes,   [NQ_ARRANGING_LANES] = arrange_lanes,
        [NQ_LISTING_PROBES] = list_probes, [NQ_MATCHING] = match,
        [NQ_WEIGHING] = weigh_part,        [NQ_SUMMING] = sum_part,
    };
    while (counter->phase != NQ_BOX_DONE && !nq_exhausted(effort) && effort->status == NQ_OK)
        phases[counter->phase](counter, effort);
    return counter->phase == NQ_BOX_DONE;
}
