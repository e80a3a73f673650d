// A split fixes how many queens stand on white squares. Within it, a solution has four line sets
// that hold the white queens: even rows x, odd rows y, even columns z and odd columns w.
//
// This file numbers those sets, and says which (x, y, z, w) are counted and with what weight.
// Stored jobs depend on all of it: a change needs a new NQ_PLAN_VERSION.
#pragma once

#include "count/plan/geometry.h"
#include "count/plan/range.h"

// Weights are in thirds, because a tuple may stand for 8/3 others.
enum { NQ_WEIGHT_SCALE = 3, NQ_MAX_WEIGHT = 8 * NQ_WEIGHT_SCALE };

typedef enum {
    NQ_NO_SYMMETRY,
    NQ_ODD_BOARD,  // x and z are reduced under reversal and exchange
    NQ_EVEN_BOARD, // x has the highest rank of the four; the mirror doubles the split
    NQ_EVEN_SPLIT, // the same with equal colours, where the mirror pairs each x with its complement
} nq_split_symmetry;

typedef struct {
    nq_split_symmetry symmetry;
    bool in_rings;         // sets rank as in rings.h, so shapes can be reused; or else by spread
    unsigned size[2];      // by parity: the members of a set
    unsigned sets[2][2];   // by axis and parity: how many sets there are
    unsigned heavy_colour; // the one with more queens
    int least_spread;      // that the heavy colour's four sets must reach together
} nq_split;

// False if the split with `even_lines` members in x is impossible, or a mirror image counts for it.
bool nq_split_init(nq_split *split, const nq_geometry *board, unsigned even_lines);

// The queens of one colour in the rows of one parity.
unsigned nq_class_size(const nq_split *split, unsigned n, unsigned colour, unsigned row_parity);

static inline unsigned nq_colour_size(const nq_split *split, unsigned n, unsigned colour) {
    return nq_class_size(split, n, colour, NQ_EVEN) + nq_class_size(split, n, colour, NQ_ODD);
}

// How many values x takes, and the number of the set that each of them means.
static inline unsigned nq_x_count(const nq_split *split) {
    return split->sets[NQ_ROWS][NQ_EVEN] >> (split->symmetry == NQ_EVEN_SPLIT);
}

static inline unsigned nq_x_set(const nq_split *split, unsigned x) {
    return x << (split->symmetry == NQ_EVEN_SPLIT);
}

// Symmetry leaves only this many values of y, z or w to count with `x`. It never falls as x grows.
unsigned nq_sets_with(const nq_split *split, unsigned x, unsigned axis, unsigned parity);

typedef struct {
    nq_line_set lines[2]; // by colour: the set, and its complement
    int spread;           // at least that of the heavy colour's lines; it never grows with rank
    uint64_t key;
    // Moves and reflections keep a set within its family, which is part of its ring. The ranks of
    // each are adjacent, and end here.
    uint16_t family_end, ring_end;
    uint8_t orbit; // how many sets this one stands for under reversal
} nq_ranked_set;

// Writes the split's sets of one axis and parity in rank order.
void nq_rank_sets(const nq_split *split, const nq_geometry *board, unsigned axis, unsigned parity,
                  nq_ranked_set *sets);

// The values of w from this one on tie with x, and so weigh differently from those below.
static inline unsigned nq_first_tie(const nq_split *split, unsigned x) {
    bool even_board = split->symmetry == NQ_EVEN_BOARD || split->symmetry == NQ_EVEN_SPLIT;
    return even_board ? nq_x_set(split, x) : split->sets[NQ_COLUMNS][NQ_ODD];
}

// `even_sets` are the ranked even columns. 0 for a tuple that symmetry leaves out.
static inline unsigned nq_weight(const nq_split *split, const nq_ranked_set *even_sets, unsigned x,
                                 unsigned y, unsigned z, unsigned w) {
    if (split->symmetry == NQ_NO_SYMMETRY)
        return NQ_WEIGHT_SCALE;
    if (split->symmetry == NQ_ODD_BOARD)
        return NQ_WEIGHT_SCALE * (0U + (z <= x) + (z < x)) * even_sets[x].orbit *
               even_sets[z].orbit;
    // Transposition and the half turn can move any of the four sets into x's place, so the sets
    // that tie for the highest rank share the tuple's eight images.
    unsigned tie = nq_first_tie(split, x), end = nq_x_set(split, x + 1);
    if (y >= end || z >= end || w >= end)
        return 0;
    static const uint8_t shares[] = {NQ_MAX_WEIGHT, NQ_MAX_WEIGHT / 2, NQ_MAX_WEIGHT / 3,
                                     NQ_MAX_WEIGHT / 4};
    return shares[(y >= tie) + (z >= tie) + (w >= tie)];
}

// A part of a split, by axis and parity. Symmetry may leave out some of it.
typedef struct {
    nq_range ranges[2][2];
} nq_box;

// The end of the values of z or w that some x of the box counts.
static inline size_t nq_columns_end(const nq_split *split, const nq_box *box, unsigned parity) {
    unsigned last_x = box->ranges[NQ_ROWS][NQ_EVEN].end - 1;
    return nq_min(box->ranges[NQ_COLUMNS][parity].end,
                  nq_sets_with(split, last_x, NQ_COLUMNS, parity));
}

// The most values of y in a unit, and of x. A unit makes its own lists, so that it needs nothing
// from any other. Their cost is shared by the other side, which favours large units; many cores
// favour small ones.
enum { NQ_UNIT_HEIGHT = 64 };

static inline unsigned nq_unit_width(unsigned n) {
    return n <= 19 ? 32 : 16;
}

unsigned nq_binomial(unsigned total, unsigned chosen);
