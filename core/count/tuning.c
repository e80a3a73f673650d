// The formulas are fits to measurements, with the same charges as the work itself.
#include "count/tuning.h"

#include "count/match/matcher.h"

#include <math.h>

static const double TILE_PLACEMENTS = 200e3; // in the lists of one row set, at a time
static const double LANES = 256;             // in the vector that the charges are for

enum { LEAST_SETS_ALONE = 50 }; // with fewer, the lanes of one x leave their vectors too empty

typedef struct {
    unsigned queens[2]; // by row parity: lanes, then probes
    double lengths[2];  // of an average list
    double entries;     // in the probes' table
    double survival;    // the share of pairs that have no diagonal in common
    double crowding;    // its share of all queens
} colour_model;

// The permutations, thinned by the chance that two queens attack each other.
static double list_length(const nq_geometry *board, unsigned queens) {
    double length = 1, spared = exp(-3.2 / board->n), odds = board->density;
    for (unsigned k = 1; k <= queens; k++) {
        length *= k * odds;
        odds *= spared;
    }
    return length;
}

static colour_model model_of(const nq_geometry *board, const nq_split *split, unsigned colour) {
    colour_model model;
    for (unsigned parity = 0; parity < 2; parity++) {
        model.queens[parity] = nq_class_size(split, board->n, colour, parity);
        model.lengths[parity] = list_length(board, model.queens[parity]);
    }
    double n = board->n, queen_pairs = model.queens[0] * model.queens[1];
    model.entries = floor(model.queens[NQ_ODD] / 2.0) * n * n / 4 + n / 2;
    model.crowding = fmin((model.queens[0] + model.queens[1]) / n, 0.9);
    model.survival = exp(-2.5 * queen_pairs / n / pow(1 - model.crowding, 0.66));
    return model;
}

// What matching costs for one cell, with this many lists of probes and of the batch's lanes.
static double matching_ticks(const colour_model *model, nq_lane_layout layout, double probe_lists,
                             double lane_lists) {
    double probes = model->lengths[NQ_ODD], table = NQ_ENTRY_TICKS * model->entries / probe_lists;
    if (layout == NQ_DENSE) {
        double vectors = (1.08 * model->lengths[NQ_EVEN] + 4) / LANES;
        return vectors * (NQ_DENSE_TEST_TICKS * probes + NQ_RUN_TICKS * (1 + probes / 31) + table);
    }
    double vectors = model->lengths[NQ_EVEN] / LANES;
    double tested = pow(fmax(1, vectors * lane_lists), 0.16 - model->crowding);
    return vectors * ((NQ_SPARSE_TEST_TICKS + 1.5) * tested * probes + table +
                      NQ_SURVIVOR_TICKS * LANES * probes * model->survival);
}

// Tiles should fit the second-level cache. A tree gains more from lanes than its tile loses, above
// all if survivors seldom look it up; but a batch's lanes are arranged with few pauses.
static unsigned choose_batch(const nq_split *split, const nq_tuning *tuning,
                             const colour_model *heavy) {
    double sets[2], share = split->symmetry == NQ_NO_SYMMETRY ? 1
                            : split->symmetry == NQ_ODD_BOARD ? 0.75
                                                              : 0.6;
    for (unsigned parity = 0; parity < 2; parity++)
        sets[parity] = fmin(split->sets[NQ_COLUMNS][parity], tuning->tile_sets[parity]);
    double cells = share * sets[NQ_EVEN] * sets[NQ_ODD];
    if (tuning->layouts[split->heavy_colour] == NQ_DENSE)
        return (unsigned)fmin(NQ_MAX_BATCH / 2.0, fmax(1, 64000 / cells));
    bool few_lanes = heavy->lengths[NQ_EVEN] * sets[split->heavy_colour] < TILE_PLACEMENTS / 2;
    return few_lanes && (cells < 30000 || heavy->survival < 1e-4) ? NQ_MAX_BATCH : NQ_MAX_BATCH / 4;
}

nq_tuning nq_choose_tuning(const nq_geometry *board, const nq_split *split) {
    colour_model models[2] = {model_of(board, split, NQ_WHITE), model_of(board, split, NQ_BLACK)};
    nq_tuning tuning = {0};
    for (unsigned parity = 0; parity < 2; parity++) {
        double length = fmax(models[NQ_WHITE].lengths[parity], models[NQ_BLACK].lengths[!parity]);
        tuning.tile_sets[parity] =
            (unsigned)fmin(ceil(TILE_PLACEMENTS / fmax(length, 1)), NQ_MAX_TILE_SETS);
    }
    const colour_model *heavy = &models[split->heavy_colour];
    double lists = tuning.tile_sets[!split->heavy_colour] / 2.0;
    bool by_shape = split->in_rings && board->n % 2 == 0;
    double dense = matching_ticks(heavy, NQ_DENSE, lists, 0) * (by_shape ? 0.65 : 1);
    double sparse = matching_ticks(heavy, NQ_SPARSE, lists, 8 * lists);
    if (heavy->queens[NQ_EVEN] > 8 || (heavy->queens[NQ_EVEN] > 5 && sparse < 0.8 * dense)) {
        tuning.layouts[split->heavy_colour] = NQ_SPARSE;
    } else {
        tuning.by_shape[NQ_WHITE] = by_shape;
        tuning.by_shape[NQ_BLACK] = split->symmetry == NQ_EVEN_SPLIT;
        tuning.by_row_shape =
            split->in_rings && split->sets[NQ_COLUMNS][NQ_ODD] >= LEAST_SETS_ALONE;
    }
    tuning.batch = tuning.by_row_shape ? 1 : choose_batch(split, &tuning, heavy);
    return tuning;
}

nq_tuning nq_other_tuning(const nq_geometry *board, const nq_split *split) {
    nq_tuning best = nq_choose_tuning(board, split), other = {.always_wide = true, .batch = 3};
    unsigned heavy = split->heavy_colour, queens = nq_class_size(split, board->n, heavy, NQ_EVEN);
    bool sparse = best.layouts[heavy] == NQ_DENSE ? queens > 2 : queens > 6;
    other.layouts[heavy] = sparse ? NQ_SPARSE : NQ_DENSE;
    for (unsigned parity = 0; parity < 2; parity++)
        other.tile_sets[parity] = best.tile_sets[parity] - best.tile_sets[parity] / 3;
    return other;
}

// Of the values in `range`, how many symmetry leaves to x.
static double values_with(const nq_split *split, const nq_box *box, unsigned x, unsigned axis,
                          unsigned parity) {
    nq_range range = box->ranges[axis][parity];
    return fmax(0, fmin(range.end, nq_sets_with(split, x, axis, parity)) - range.first);
}

static double listing_ticks(const colour_model *model, unsigned row_parity) {
    return 13 * model->lengths[row_parity] + 50.0 * model->queens[row_parity] + 40;
}

double nq_box_ticks(const nq_geometry *board, const nq_split *split, const nq_box *box) {
    nq_tuning tuning = nq_choose_tuning(board, split);
    nq_range xs = box->ranges[NQ_ROWS][NQ_EVEN];
    double x_count = nq_range_size(xs), y_count = 0, cells = 0, lists[2] = {1, 1}, tiles[2];
    for (unsigned x = xs.first; x < xs.end; x++) {
        y_count = values_with(split, box, x, NQ_ROWS, NQ_ODD);
        for (unsigned parity = 0; parity < 2; parity++)
            lists[parity] = fmax(1, values_with(split, box, x, NQ_COLUMNS, parity));
        cells += y_count * lists[NQ_EVEN] * lists[NQ_ODD];
    }
    for (unsigned parity = 0; parity < 2; parity++)
        tiles[parity] = ceil(lists[parity] / tuning.tile_sets[parity]);
    double ticks = 1.2 * cells + 1600.0 * (split->sets[NQ_ROWS][NQ_ODD] + 3);
    for (unsigned colour = 0; colour < 2; colour++) {
        colour_model model = model_of(board, split, colour);
        double lane_lists = fmin(tuning.batch, x_count) * lists[colour] / tiles[colour];
        double matching = matching_ticks(&model, tuning.layouts[colour],
                                         lists[!colour] / tiles[!colour], lane_lists);
        double counted = !tuning.by_row_shape ? 1 : board->n % 2 ? 0.78 : 0.58;
        ticks += counted * cells * (tuning.by_shape[colour] ? 0.65 * matching + 1 : matching);
        double arranging = (tuning.layouts[colour] == NQ_DENSE ? 10 : 80) * model.lengths[NQ_EVEN];
        ticks +=
            x_count * lists[colour] * tiles[!colour] * (listing_ticks(&model, NQ_EVEN) + arranging);
        ticks += y_count * lists[!colour] * tiles[colour] * listing_ticks(&model, NQ_ODD);
    }
    return ticks;
}
