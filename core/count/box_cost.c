// The formulas follow the loops of box_counter.c, with the charges of the work itself. What cannot
// be derived, such as how much a tree prunes, is fitted to the ticks of boxes from every split.
#include "count/box_cost.h"

#include "count/match/charges.h"
#include "count/tuning.h"

#include <math.h>

// Any kernel's work is predicted as this one's, so that an estimate is the same on every machine.
static const nq_kernel_code *const MODEL_KERNEL = &nq_portable_code;

// The spreads of ranked sets follow a bell curve. A logistic curve stands in for it, because that
// is easy to invert, and is cut off at MOST_DEVIATIONS from the mean.
static const double LOGISTIC_SCALE = 0.48, MOST_DEVIATIONS = 1.3;

// These say how spread changes the work, and measure it in spreads of an average queen. Cells a
// little below the least possible spread still cost work, because a tile's widest sets decide which
// lists are made. Pruning by load saves work up to a little above that spread.
static const double CUT_MARGIN = 1.25, CUT_SHARPNESS = 10, LOAD_MARGIN = 0.8, LOAD_SHARPNESS = 1.9;
static const double TEST_GROWTH = 0.54, SURVIVOR_GROWTH = 0.97;

// The share of probes that reaches a leaf is groups^-(pruning * crowding). For each probe that
// arrives, *_COPIES probes are copied on the way down, counted as if each code were one word.
static const double DENSE_PRUNING = 0.7, SPARSE_PRUNING = 0.945, DENSE_COPIES = 1,
                    SPARSE_COPIES = 5;

// Two queens of a colour, one from each class, share a diagonal with a chance of CLASH_RATE / n if
// the colour has few others.
static const double CLASH_RATE = 2.5;
// Column shapes leave SHAPE_SHARE of the matching, with the copying included. Row shapes save
// KEPT_TILES of the tiles on an even board, and half as many on an odd one.
static const double SHAPE_SHARE = 0.85, KEPT_TILES = 0.44;

// In order, these are the costs of ranking a set, summing a cell, starting a row of a list, making
// a placement, and taking a lane down one level of a tree.
static const double RANKING_TICKS = 2400, CELL_TICKS = 1, LIST_TICKS = 70, PLACEMENT_TICKS = 40,
                    LEVEL_TICKS = 7;

// ---- Spread: the wider the heavy colour's lines, the more work; and none if too narrow ----

typedef struct {
    double mean, variance;
} distribution;

// Approximates the spreads of the heavy colour's sets with these ranks, where rank 0 is the widest.
// One line's spread has a mean of n^2 / 3, and a variance of 4 n^4 / 45.
static distribution spreads_of(unsigned n, const nq_split *split, unsigned axis, unsigned parity,
                               nq_range ranks) {
    enum { POINTS = 4 };
    double lines = nq_line_count(n, parity),
           size = nq_class_size(split, n, split->heavy_colour, parity);
    double square = (double)n * n, sets = split->sets[axis][parity], sum = 0, squares = 0;
    double deviation = square * sqrt(size * (lines - size) / fmax(1, lines - 1) * 4 / 45);
    for (unsigned i = 0; i < POINTS && ranks.first < ranks.end; i++) {
        double wider = (ranks.first + nq_range_size(ranks) * (i + 0.5) / POINTS) / sets;
        double deviations = fmin(MOST_DEVIATIONS, LOGISTIC_SCALE * log((1 - wider) / wider));
        sum += deviations / POINTS;
        squares += deviations * deviations / POINTS;
    }
    return (distribution){size * square / 3 + deviation * sum,
                          deviation * deviation * fmax(0, squares - sum * sum)};
}

// The factors by which a box's work differs from that of sets with an average spread.
typedef struct {
    double counted; // the share that is not cut off
    double tests, survivors;
} spread_factors;

static double logistic(double t) {
    return 1 / (1 + exp(-t));
}

static spread_factors factors_of(unsigned n, const nq_split *split, const nq_box *box,
                                 bool by_load) {
    enum { STEPS = 6 };  // the average takes so many half deviations on either side of the mean
    if (split->in_rings) // a set's rank in a ring says nothing about its spread
        return (spread_factors){1, 1, 1};
    distribution total = {0};
    unsigned last_x = box->ranges[NQ_ROWS][NQ_EVEN].end - 1;
    for (unsigned kind = 0; kind < 4; kind++) {
        nq_range ranks = box->ranges[kind / 2][kind % 2];
        ranks.end = (unsigned)nq_min(ranks.end, nq_sets_with(split, last_x, kind / 2, kind % 2));
        distribution one = spreads_of(n, split, kind / 2, kind % 2, ranks);
        total.mean += one.mean;
        total.variance += one.variance;
    }
    // The unit is the spread of an average queen's row and column together.
    double unit = 2.0 * n * n / 3, queens = nq_colour_size(split, n, split->heavy_colour);
    spread_factors factors = {0};
    for (int step = -STEPS; step <= STEPS; step++) {
        double spread = (total.mean + sqrt(total.variance) * step / 2) / unit;
        double room = spread - split->least_spread / unit;
        double share = exp(-step * step / 8.0) / sqrt(8 * M_PI) *
                       logistic(CUT_SHARPNESS * (room + CUT_MARGIN));
        double loads = by_load ? logistic(LOAD_SHARPNESS * (room - LOAD_MARGIN)) : 1;
        factors.counted += share;
        factors.tests += share * loads * exp(TEST_GROWTH * (spread - queens));
        factors.survivors += share * exp(SURVIVOR_GROWTH * (spread - queens));
    }
    return factors;
}

// ---- A box ----

// How much of a box symmetry leaves.
typedef struct {
    double xs, ys, cells;
    double lists[2], tiles[2]; // by the parity of the columns
} box_size;

// Of the box's values of y, z or w, how many symmetry leaves to x.
static double values_with(const nq_split *split, const nq_box *box, unsigned x, unsigned axis,
                          unsigned parity) {
    nq_range range = box->ranges[axis][parity];
    return fmax(0, fmin(range.end, nq_sets_with(split, x, axis, parity)) - range.first);
}

static box_size size_of(const nq_split *split, const nq_box *box, const nq_tuning *tuning) {
    nq_range xs = box->ranges[NQ_ROWS][NQ_EVEN];
    box_size size = {.xs = nq_range_size(xs), .lists = {1, 1}};
    for (unsigned x = xs.first; x < xs.end; x++) {
        size.ys = values_with(split, box, x, NQ_ROWS, NQ_ODD);
        for (unsigned parity = 0; parity < 2; parity++)
            size.lists[parity] = fmax(1, values_with(split, box, x, NQ_COLUMNS, parity));
        size.cells += size.ys * size.lists[NQ_EVEN] * size.lists[NQ_ODD];
    }
    for (unsigned parity = 0; parity < 2; parity++)
        size.tiles[parity] = ceil(size.lists[parity] / tuning->tile_sets[parity]);
    return size;
}

// One colour of a box.
typedef struct {
    bool dense;
    unsigned rows, columns;         // the probes' rows, and the columns of their parity
    unsigned triples;               // how many of those rows' groups are triples
    double lanes, probes;           // the average length of a list of each
    double lane_lists, probe_lists; // how many lists are matched together
    double leaves;                  // how many leaves a tree has
    double groups;                  // how many groups of lanes the tree can tell apart
    double crowding;                // its share of all queens
    double survival;                // the share of pairs with no diagonal in common
    spread_factors spread;
} colour_model;

static colour_model model_of(const nq_geometry *board, const nq_split *split,
                             const nq_tuning *tuning, unsigned colour, const box_size *size,
                             spread_factors spread) {
    unsigned n = board->n, on_even_rows = nq_open_queens(board, split, colour, NQ_EVEN),
             on_odd_rows = nq_open_queens(board, split, colour, NQ_ODD);
    colour_model model = {
        .dense = tuning->layouts[colour] == NQ_DENSE,
        .rows = nq_class_size(split, n, colour, NQ_ODD),
        .columns = nq_line_count(n, !colour),
        .triples = tuning->triples[colour],
        .lanes = nq_list_length(board, on_even_rows),
        .probes = nq_list_length(board, on_odd_rows),
        .lane_lists = fmin(tuning->batch, size->xs) * size->lists[colour] / size->tiles[colour],
        .probe_lists = size->lists[!colour] / size->tiles[!colour],
        .crowding = fmin(0.9, (double)nq_colour_size(split, n, colour) / n),
        .spread = spread,
    };
    if (colour != split->heavy_colour)
        model.spread.tests = spread.counted;
    double padded = model.lanes + (model.dense ? MODEL_KERNEL->slot_lanes / 2.0 : 0);
    model.leaves = 0.5 + padded * model.lane_lists / NQ_LEAF_LANES;
    // A dense tree is limited by its slots too, and a sparse one has leaves of half the size.
    model.groups =
        fmax(1, model.dense ? 1 / (1 / model.leaves + MODEL_KERNEL->slot_lanes / 2.0 / padded)
                            : 2 * model.leaves);
    model.survival =
        exp(-CLASH_RATE * on_even_rows * on_odd_rows / n / pow(1 - model.crowding, 2.0 / 3));
    return model;
}

static double matching_ticks_per_cell(const colour_model *model) {
    double pruning = model->crowding * (model->dense ? DENSE_PRUNING : SPARSE_PRUNING);
    double tested =
        model->probes * model->probe_lists * pow(model->groups, -pruning) * model->spread.tests;
    double lists = model->dense ? model->probe_lists + NQ_TILE_ALIGNMENT / 2.0 : 0;
    double copied = tested * (model->dense ? DENSE_COPIES : SPARSE_COPIES);
    double unvisited = (1 - model->spread.counted) *
                       (nq_leaf_ticks(model->rows, model->columns, model->triples, 0, lists) +
                        nq_branch_ticks(1, 0, lists));
    double leaf = nq_leaf_ticks(model->rows, model->columns, model->triples, tested, lists) +
                  nq_branch_ticks(1, copied, lists) - unvisited;
    double survivors =
        model->dense ? 0 : model->lanes * model->probes * model->survival * model->spread.survivors;
    return model->leaves * leaf / (model->lane_lists * model->probe_lists) +
           NQ_SURVIVOR_TICKS * survivors;
}

double nq_box_ticks(const nq_geometry *board, const nq_split *split, const nq_box *box) {
    nq_tuning tuning = nq_choose_tuning(board, split, MODEL_KERNEL);
    box_size size = size_of(split, box, &tuning);
    spread_factors spread = factors_of(board->n, split, box, tuning.by_load);
    double ticks = RANKING_TICKS * (split->sets[NQ_ROWS][NQ_ODD] + 3) +
                   CELL_TICKS * size.cells * spread.counted;
    double kept = tuning.by_row_shape ? KEPT_TILES / (1 + board->n % 2) * (1 - 1 / size.xs) : 0;
    for (unsigned colour = 0; colour < 2; colour++) {
        colour_model model = model_of(board, split, &tuning, colour, &size, spread);
        ticks += size.cells * matching_ticks_per_cell(&model) * (1 - kept) *
                 (tuning.by_shape[colour] ? SHAPE_SHARE : 1);
        double list = LIST_TICKS * (model.rows + 1);
        double lanes =
            list + model.lanes * (PLACEMENT_TICKS + LEVEL_TICKS * log2(1 + model.groups));
        double probes = list + model.probes * PLACEMENT_TICKS;
        ticks += spread.counted * (size.xs * size.lists[colour] * size.tiles[!colour] * lanes +
                                   size.ys * size.lists[!colour] * size.tiles[colour] * probes);
    }
    return ticks;
}
