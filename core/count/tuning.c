// The constants are the best that were measured on an AMD Zen 3 and a Zen 4.
#include "count/tuning.h"

#include "count/lists/lanes.h"

#include <math.h>

// About how many placements are in memory together, for each y or x.
static const double PROBES = 200e3, DENSE_LANES = 800e3;

// The cells in a batch's tile, which should stay in the cache. A flat tree gains nothing from more
// lanes, so its tile can be small enough for the first level.
static const double DENSE_CELLS = 64e3, FLAT_CELLS = 16e3;

enum {
    LEAST_BRANCH_QUEENS = 9,  // with fewer, choosing branches costs more than they prune
    LEAST_SPARSE_QUEENS = 11, // with fewer, too many pairs survive
    LEAST_SPARSE_LEAD = 3,    // likewise, if the heavy colour leads by fewer
    LEAST_LIGHT_QUEENS = 9,   // with fewer, sparse lanes beat dense ones even with shapes
    LEAST_SHAPE_QUEENS = 10,  // with fewer, copying a cell costs about as much as counting it
    LEAST_LOAD_QUEENS = 15,   // with fewer, loads prune only if the colour has most of the queens
    LEAST_SETS_ALONE = 80,    // with fewer, the lanes of one x leave their leaves too empty
};
static const double LEAST_LOAD_SHARE = 0.68;

// Two queens of a class spare each other with a chance of about exp(-ATTACK_RATE / n).
static const double ATTACK_RATE = 3.2;

unsigned nq_open_queens(const nq_geometry *board, const nq_split *split, unsigned colour,
                        unsigned row_parity) {
    unsigned queens = nq_class_size(split, board->n, colour, row_parity);
    return queens - (unsigned)nq_min(queens, board->given[colour][row_parity]);
}

double nq_list_length(const nq_geometry *board, unsigned open_queens) {
    double length = 1, spared = exp(-ATTACK_RATE / board->n), odds = board->density;
    for (unsigned k = 1; k <= open_queens; k++) {
        length *= k * odds;
        odds *= spared;
    }
    return length;
}

static bool can_be_dense(unsigned queens) {
    return queens <= 2 * NQ_MAX_DENSE_CLASS_SIZE;
}

static bool prefers_sparse(const nq_split *split, unsigned n, const nq_kernel_code *kernel) {
    unsigned heavy = nq_colour_size(split, n, split->heavy_colour), light = n - heavy;
    // With slots of eight, dense lanes already win with one light queen fewer.
    bool large_slots = kernel->slot_lanes == NQ_MAX_SLOT_LANES;
    if (split->in_rings && light + large_slots >= LEAST_LIGHT_QUEENS)
        return !can_be_dense(heavy);
    return !can_be_dense(heavy) ||
           (heavy >= LEAST_SPARSE_QUEENS && heavy >= light + LEAST_SPARSE_LEAD);
}

static bool prefers_loads(const nq_split *split, unsigned n) {
    unsigned heavy = nq_colour_size(split, n, split->heavy_colour);
    return heavy >= LEAST_LOAD_QUEENS || heavy >= LEAST_LOAD_SHARE * n;
}

// The estimated lanes of a sparse batch. A larger tree prunes more, so this is set by the memory
// that a thread may take: 256 MiB up to n = 26, and 512 MiB beyond. The widest sets have longer
// lists than the estimate, by a third at n = 26 and more than twice at n = 29.
static double most_sparse_lanes(unsigned n) {
    return n <= 26 ? 4e6 : n <= 28 ? 7e6 : 6e6;
}

// With fewer, triples do not pay. The trees of large boards let few of the probes reach a leaf.
static double least_probes_per_entry(unsigned n) {
    return n <= 24 ? 3 : 10;
}

// Triples save a look-up for each probe, but make a leaf's table several times as long.
static unsigned triples_for(const nq_geometry *board, const nq_split *split, unsigned colour,
                            unsigned tile_sets) {
    unsigned rows = nq_class_size(split, board->n, colour, NQ_ODD);
    unsigned columns = nq_line_count(board->n, !colour);
    unsigned triples = 2 - rows % 2; // the fewest that save a look-up and leave no row alone
    if (rows < 5) // a triple would save no look-up, or leave as many entries as probes
        return 0;
    double lists = fmin(tile_sets, split->sets[NQ_COLUMNS][!colour]);
    if (split->symmetry == NQ_ODD_BOARD && colour == NQ_BLACK)
        lists /= 3; // symmetry leaves an average x about that share of z
    double probes = lists * nq_list_length(board, nq_open_queens(board, split, colour, NQ_ODD));
    double least =
        least_probes_per_entry(board->n) * (double)nq_table_entries(rows, columns, triples);
    return probes >= least ? triples : 0;
}

// Sizes the tile and the batch for the other choices.
static void choose_sizes(nq_tuning *tuning, const nq_geometry *board, const nq_split *split) {
    unsigned n = board->n, heavy = split->heavy_colour;
    bool sparse = tuning->layouts[heavy] == NQ_SPARSE;
    double most_xs = nq_unit_width(n), cells = 1;
    for (unsigned parity = 0; parity < 2; parity++) {
        double lanes = nq_list_length(board, nq_open_queens(board, split, parity, NQ_EVEN));
        double probes = nq_list_length(board, nq_open_queens(board, split, !parity, NQ_ODD));
        double most_lanes =
            sparse && parity == heavy ? most_sparse_lanes(n) / most_xs : DENSE_LANES;
        // The heavy colour gains from many lanes, so it is its probes' side that keeps a tile
        // small. But cutting a dense tile in two costs more in lists than it saves in the cache.
        bool uncut = !sparse && split->sets[NQ_COLUMNS][parity] <= 2 * NQ_MAX_SPARSE_LISTS;
        bool short_side = parity != heavy && split->symmetry != NQ_EVEN_SPLIT && !uncut;
        double sets = fmin(fmax(1, round(fmin(most_lanes / lanes, PROBES / probes))),
                           short_side ? NQ_MAX_SPARSE_LISTS : NQ_MAX_TILE_SETS);
        tuning->tile_sets[parity] = (unsigned)sets;
        cells *= fmin(sets, split->sets[NQ_COLUMNS][parity]);
    }
    double most_cells = tuning->flat ? FLAT_CELLS : DENSE_CELLS;
    double batch = sparse ? most_xs : fmin(most_xs, ceil(most_cells / cells));
    tuning->batch = tuning->by_row_shape ? 1 : (unsigned)batch;
}

nq_tuning nq_choose_tuning(const nq_geometry *board, const nq_split *split,
                           const nq_kernel_code *kernel) {
    unsigned n = board->n;
    bool sparse = prefers_sparse(split, n, kernel), shapes = split->in_rings && !sparse;
    nq_tuning tuning = {
        .by_load = sparse && prefers_loads(split, n),
        .by_row_shape = shapes && split->sets[NQ_COLUMNS][NQ_ODD] >= LEAST_SETS_ALONE,
        .flat = nq_colour_size(split, n, split->heavy_colour) < LEAST_BRANCH_QUEENS,
    };
    tuning.layouts[split->heavy_colour] = sparse ? NQ_SPARSE : NQ_DENSE;
    for (unsigned colour = 0; colour < 2; colour++)
        tuning.by_shape[colour] =
            shapes && n % 2 == 0 && nq_colour_size(split, n, colour) >= LEAST_SHAPE_QUEENS;
    choose_sizes(&tuning, board, split);
    for (unsigned colour = 0; colour < 2; colour++)
        if (tuning.layouts[colour] == NQ_DENSE)
            tuning.triples[colour] = triples_for(board, split, colour, tuning.tile_sets[!colour]);
    return tuning;
}

// It never uses shapes, loads or triples, which the fastest tuning uses wherever they pay. A sparse
// colour stays so where dense lanes would take many times as long.
nq_tuning nq_other_tuning(const nq_geometry *board, const nq_split *split,
                          const nq_kernel_code *kernel) {
    enum { MOST_LEAD = 4, MOST_QUEENS = 12 }; // of a sparse colour that turns dense
    unsigned n = board->n, heavy = nq_colour_size(split, n, split->heavy_colour);
    bool sparse = !prefers_sparse(split, n, kernel) ||
                  (heavy > MOST_QUEENS && 2 * heavy > n + MOST_LEAD) || !can_be_dense(heavy);
    nq_tuning tuning = {.always_wide = true};
    tuning.layouts[split->heavy_colour] = sparse ? NQ_SPARSE : NQ_DENSE;
    choose_sizes(&tuning, board, split);
    tuning.batch -= tuning.batch / 3;
    for (unsigned parity = 0; parity < 2; parity++) {
        unsigned sets = (unsigned)nq_min(tuning.tile_sets[parity], split->sets[NQ_COLUMNS][parity]);
        tuning.tile_sets[parity] = sets - sets / 3;
    }
    return tuning;
}
