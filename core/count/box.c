// Lists for all column sets at once would take gigabytes on large boards, and lists made anew for
// each (x, y) would take longer than matching them. So the loops are:
//
//   for each tile of (z, w):
//       for each x: make the lanes (x, z) of white and (~x, ~w) of black
//       for each y: make the probes (y, w) of white and (~y, ~z) of black
//           for each x: match each colour into its tile, and multiply the tiles
//
// A colour's lanes have the columns whose parity is that colour's number, and its probes the
// others. The loops are written as phases, so that they can pause anywhere.
#include "count/box.h"

#include <assert.h>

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

static nq_lanes *lanes_of(nq_box_counter *counter, unsigned colour) {
    return &counter->lanes[counter->x - x_range(counter).first][colour];
}

// How many of the tile's column sets symmetry leaves to `x`.
static unsigned symmetric_lists(const nq_box_counter *counter, unsigned parity, unsigned x) {
    nq_range tile = counter->columns[parity];
    size_t end = nq_min(tile.end, nq_sets_with(counter->split, x, NQ_COLUMNS, parity));
    return end > tile.first ? (unsigned)end - tile.first : 0;
}

// How many of the first `lists` are spread widely enough for the heavy colour to fit with x and y.
// Spread falls with rank, so the answer also covers every later x and y.
static unsigned feasible_lists(const nq_box_counter *counter, unsigned parity, unsigned lists,
                               unsigned x, unsigned y) {
    if (counter->split->symmetry == NQ_EVEN_SPLIT)
        return lists;
    const nq_ranked_set *sets = sets_of(counter, NQ_COLUMNS, parity);
    int widest_other =
        sets_of(counter, NQ_COLUMNS, !parity)[counter->columns[!parity].first].spread;
    int needed = counter->split->least_spread - x_set(counter, x)->spread -
                 sets_of(counter, NQ_ROWS, NQ_ODD)[y].spread - widest_other;
    while (lists && sets[counter->columns[parity].first + lists - 1].spread < needed)
        lists--;
    return lists;
}

static unsigned lists_for(const nq_box_counter *counter, unsigned parity, unsigned x, unsigned y) {
    return feasible_lists(counter, parity, symmetric_lists(counter, parity, x), x, y);
}

static void start_listing(nq_box_counter *counter, unsigned row_parity, const nq_ranked_set *rows,
                          unsigned lists) {
    unsigned parity = row_parity ^ counter->colour;
    nq_lister_start(&counter->lister, counter->board, counter->colour, row_parity,
                    rows->lines[counter->colour],
                    sets_of(counter, NQ_COLUMNS, parity) + counter->columns[parity].first, lists);
}

// ---- Moving on: each function begins the phase for the present x, y and colour ----

static void enter_tile(nq_box_counter *counter, unsigned parity, unsigned first) {
    size_t end = nq_min(counter->box.ranges[NQ_COLUMNS][parity].end,
                        nq_sets_with(counter->split, x_range(counter).end - 1, NQ_COLUMNS, parity));
    size_t left = end > first ? end - first : 0;
    size_t tiles = nq_max(1, nq_divide_up(left, counter->tactics.tile_sets[parity]));
    counter->columns[parity] = (nq_range){first, first + (unsigned)nq_divide_up(left, tiles)};
}

static bool is_empty(nq_range range) {
    return range.first == range.end;
}

static void next_tile(nq_box_counter *counter) {
    enter_tile(counter, NQ_ODD, counter->columns[NQ_ODD].end);
    if (is_empty(counter->columns[NQ_ODD])) {
        enter_tile(counter, NQ_ODD, counter->box.ranges[NQ_COLUMNS][NQ_ODD].first);
        enter_tile(counter, NQ_EVEN, counter->columns[NQ_EVEN].end);
    }
    counter->phase = NQ_OPENING_TILE;
}

static void begin_lanes(nq_box_counter *counter) {
    unsigned x = counter->x, y = y_range(counter).first;
    bool needed = y < nq_sets_with(counter->split, x, NQ_ROWS, NQ_ODD) &&
                  lists_for(counter, !counter->colour, x, y);
    start_listing(counter, NQ_EVEN, x_set(counter, x),
                  needed ? lists_for(counter, counter->colour, x, y) : 0);
    counter->phase = NQ_LISTING_LANES;
}

static void begin_probes(nq_box_counter *counter) {
    nq_range xs = x_range(counter);
    unsigned parity = !counter->colour, y = counter->y, lists = 0;
    if (y < nq_min(y_range(counter).end, nq_sets_with(counter->split, xs.end - 1, NQ_ROWS, NQ_ODD)))
        lists = feasible_lists(counter, parity, symmetric_lists(counter, parity, xs.end - 1),
                               xs.first, y);
    if (lists == 0) {
        next_tile(counter);
        return;
    }
    start_listing(counter, NQ_ODD, &sets_of(counter, NQ_ROWS, NQ_ODD)[y], lists);
    counter->phase = NQ_LISTING_PROBES;
}

static bool worth_matching(nq_box_counter *counter) {
    if (counter->y >= nq_sets_with(counter->split, counter->x, NQ_ROWS, NQ_ODD))
        return false;
    for (unsigned colour = 0; colour < 2; colour++) {
        const uint32_t *starts = counter->probes[colour].starts.items;
        if (lanes_of(counter, colour)->vector_count == 0 ||
            starts[lists_for(counter, !colour, counter->x, counter->y)] == 0)
            return false;
    }
    return true;
}

static size_t padded(size_t slots) {
    return nq_divide_up(slots, NQ_TILE_ALIGNMENT) * NQ_TILE_ALIGNMENT;
}

// A colour's rows are in the order of the other's slots, so one tile is the other's transpose.
static void begin_colour(nq_box_counter *counter, nq_effort *effort) {
    unsigned colour = counter->colour;
    const nq_lanes *lanes = lanes_of(counter, colour);
    counter->tiles[colour] =
        (nq_tile){counter->tile_counts[colour].items, lanes->list_count, padded(lanes->list_count)};
    nq_matcher_start(&counter->matcher, counter->kernel, lanes, &counter->probes[colour],
                     lists_for(counter, !colour, counter->x, counter->y),
                     lanes_of(counter, !colour)->list_slots.items, &counter->tiles[colour], effort);
    counter->phase = NQ_MATCHING;
}

static void begin_pair(nq_box_counter *counter, nq_effort *effort) {
    counter->colour = NQ_WHITE;
    while (counter->x < x_range(counter).end && !worth_matching(counter))
        counter->x++;
    if (counter->x < x_range(counter).end) {
        begin_colour(counter, effort);
    } else {
        counter->y++;
        begin_probes(counter);
    }
}

// ---- The products ----
//
// No sum can wrap. A dense colour has at most 16 queens, so a count is at most 8! * 8! < 2^31. A
// sparse colour's counts are checked to total less than 2^32. A sum over w of products is then
// below 2^64: with a sparse colour because it is at most that total times a count, and with two
// dense ones because 512 * (8! * 8! * 7! * 6!) < 2^62. The weighted sum has 128 bits.

// The part of z's sum that comes from the one or two w that tie with x.
static uint64_t tied_products(nq_box_counter *counter, size_t z_slot, size_t first_tied_list) {
    const nq_lanes *black_lanes = lanes_of(counter, NQ_BLACK);
    const uint16_t *w_slots = black_lanes->list_slots.items;
    const nq_tile *white = &counter->tiles[NQ_WHITE], *black = &counter->tiles[NQ_BLACK];
    uint64_t sum = 0;
    for (size_t list = first_tied_list; list < black_lanes->list_count; list++)
        sum += (uint64_t)white->counts[w_slots[list] * white->stride + z_slot] *
               black->counts[z_slot * black->stride + w_slots[list]];
    return sum;
}

static void add_products(nq_box_counter *counter, nq_effort *effort) {
    const nq_tile *white = &counter->tiles[NQ_WHITE], *black = &counter->tiles[NQ_BLACK];
    uint64_t *all = counter->products.items, *tied = all + white->stride;
    size_t first_w = counter->columns[NQ_ODD].first;
    size_t first_tied_list = nq_max(nq_first_tie(counter->split, counter->x), first_w) - first_w;
    for (size_t slot = 0; slot < white->slots; slot++)
        tied[slot] = tied_products(counter, slot, first_tied_list);
    counter->kernel->multiply(white, black, all);

    const nq_ranked_set *even_sets = sets_of(counter, NQ_COLUMNS, NQ_EVEN);
    const uint16_t *z_slots = lanes_of(counter, NQ_WHITE)->list_slots.items;
    for (unsigned list = 0; list < white->slots; list++) {
        unsigned x = counter->x, y = counter->y, z = counter->columns[NQ_EVEN].first + list;
        size_t slot = z_slots[list];
        counter->sum += (nq_wide)(all[slot] - tied[slot]) *
                        nq_weight(counter->split, even_sets, x, y, z, false);
        if (tied[slot])
            counter->sum +=
                (nq_wide)tied[slot] * nq_weight(counter->split, even_sets, x, y, z, true);
    }
    nq_spend(effort, white->slots * (black->slots / 2 + 15));
}

// ---- The phases ----

static void rank_sets(nq_box_counter *counter, nq_effort *effort) {
    unsigned axis = counter->families_ranked / 2, parity = counter->families_ranked % 2;
    size_t count = counter->split->sets[axis][parity];
    nq_array *sets = &counter->sets[axis][parity];
    if (!nq_array_fit(sets, count, sizeof(nq_ranked_set), effort))
        return;
    nq_rank_sets(counter->split, counter->board, axis, parity, sets->items);
    nq_spend(effort, 300 * count + 8 * (size_t)nq_all_lines(counter->board->n, parity));
    if (++counter->families_ranked == 4)
        counter->phase = NQ_OPENING_TILE;
}

static void open_tile(nq_box_counter *counter, nq_effort *effort) {
    const nq_range *columns = counter->columns;
    if (is_empty(columns[NQ_EVEN]) || is_empty(columns[NQ_ODD])) {
        counter->phase = NQ_BOX_DONE;
        return;
    }
    size_t z_slots = padded(columns[NQ_EVEN].end - columns[NQ_EVEN].first);
    size_t cells = z_slots * padded(columns[NQ_ODD].end - columns[NQ_ODD].first);
    if (!nq_array_fit(&counter->tile_counts[NQ_WHITE], cells, sizeof(uint32_t), effort) ||
        !nq_array_fit(&counter->tile_counts[NQ_BLACK], cells, sizeof(uint32_t), effort) ||
        !nq_array_fit(&counter->products, 2 * z_slots, sizeof(uint64_t), effort))
        return;
    counter->x = x_range(counter).first;
    counter->colour = NQ_WHITE;
    begin_lanes(counter);
}

static void list_lanes(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_lister_run(&counter->lister, effort))
        return;
    nq_arranger_start(&counter->arranger, counter->kernel, &counter->lister, counter->board->n,
                      counter->tactics.layouts[counter->colour],
                      lanes_of(counter, counter->colour));
    counter->phase = NQ_ARRANGING_LANES;
}

static void arrange_lanes(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_arranger_run(&counter->arranger, effort))
        return;
    counter->x += counter->colour == NQ_BLACK;
    counter->colour = !counter->colour;
    if (counter->x < x_range(counter).end) {
        begin_lanes(counter);
    } else {
        counter->y = y_range(counter).first;
        begin_probes(counter);
    }
}

static void list_probes(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_lister_run(&counter->lister, effort) ||
        !nq_probes_fill(&counter->probes[counter->colour], &counter->lister,
                        counter->tactics.layouts[counter->colour], effort))
        return;
    if (counter->colour == NQ_WHITE) {
        counter->colour = NQ_BLACK;
        begin_probes(counter);
    } else {
        counter->x = x_range(counter).first;
        begin_pair(counter, effort);
    }
}

static void match(nq_box_counter *counter, nq_effort *effort) {
    if (!nq_matcher_run(&counter->matcher, effort))
        return;
    if (counter->colour == NQ_WHITE) {
        counter->colour = NQ_BLACK;
        begin_colour(counter, effort);
    } else {
        add_products(counter, effort);
        counter->x++;
        begin_pair(counter, effort);
    }
}

void nq_box_start(nq_box_counter *counter, const nq_geometry *board, const nq_split *split,
                  const nq_kernel_code *kernel, const nq_box *box, nq_tactics tactics) {
    counter->board = board;
    counter->split = split;
    counter->kernel = kernel;
    counter->box = *box;
    counter->tactics = tactics;
    counter->sum = 0;
    counter->phase = NQ_RANKING_SETS;
    counter->families_ranked = 0;
    assert(x_range(counter).end - x_range(counter).first <= NQ_MAX_BOX_X);
    for (unsigned parity = 0; parity < 2; parity++)
        enter_tile(counter, parity, box->ranges[NQ_COLUMNS][parity].first);
}

bool nq_box_run(nq_box_counter *counter, nq_effort *effort) {
    static void (*const phases[])(nq_box_counter *, nq_effort *) = {
        [NQ_RANKING_SETS] = rank_sets,     [NQ_OPENING_TILE] = open_tile,
        [NQ_LISTING_LANES] = list_lanes,   [NQ_ARRANGING_LANES] = arrange_lanes,
        [NQ_LISTING_PROBES] = list_probes, [NQ_MATCHING] = match,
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
        nq_probes_free(&counter->probes[i]);
        for (unsigned x = 0; x < NQ_MAX_BOX_X; x++)
            nq_lanes_free(&counter->lanes[x][i]);
    }
    nq_free(counter->products.items);
    nq_lister_free(&counter->lister);
    nq_arranger_free(&counter->arranger);
    nq_matcher_free(&counter->matcher);
}
