#include "count/cost.h"

#include <math.h>

// Placements in the lists of one row set that are in memory at a time.
static const double TILE_PLACEMENTS = 400e3;

// The mean length of a list: the permutations, thinned by the chance that two queens attack.
static double list_length(const nq_geometry *board, const nq_split *split, unsigned colour,
                          unsigned row_parity) {
    unsigned queens = nq_class_size(split, board->n, colour, row_parity);
    double length = 1, spared = exp(-3.2 / board->n), odds = board->density;
    for (unsigned k = 1; k <= queens; k++) {
        length *= k * odds;
        odds *= spared;
    }
    return length;
}

static unsigned queens_of(const nq_geometry *board, const nq_split *split, unsigned colour) {
    return nq_class_size(split, board->n, colour, NQ_EVEN) +
           nq_class_size(split, board->n, colour, NQ_ODD);
}

nq_tactics nq_choose_tactics(const nq_geometry *board, const nq_split *split) {
    nq_tactics tactics;
    for (unsigned colour = 0; colour < 2; colour++)
        tactics.layouts[colour] = queens_of(board, split, colour) >= 11 ? NQ_SPARSE : NQ_DENSE;
    for (unsigned parity = 0; parity < 2; parity++) {
        double length = fmax(list_length(board, split, NQ_WHITE, parity),
                             list_length(board, split, NQ_BLACK, !parity));
        double most = fmin(ceil(TILE_PLACEMENTS / fmax(length, 1)), NQ_MAX_TILE_SETS);
        tactics.tile_sets[parity] = (unsigned)most;
    }
    return tactics;
}

double nq_box_ticks(const nq_geometry *board, const nq_split *split, const nq_box *box) {
    nq_tactics tactics = nq_choose_tactics(board, split);
    nq_range xs = box->ranges[0][0], ys = box->ranges[0][1];
    unsigned x = (xs.first + xs.end) / 2;
    double y_count = fmax(0, fmin(ys.end, nq_sets_with(split, x, 0, 1)) - ys.first);
    double cells = (double)nq_sets_with(split, x, 1, 0) * nq_sets_with(split, x, 1, 1), cell = 1;
    for (unsigned colour = 0; colour < 2; colour++) {
        double pairs = list_length(board, split, colour, 0) * list_length(board, split, colour, 1);
        cell += tactics.layouts[colour] == NQ_DENSE ? pairs / 65 : pow(pairs, 0.55) / 5;
    }
    return (xs.end - xs.first) * y_count * (cells * cell + 2000) + 5000;
}
