// A split fixes how many queens stand on white squares. Within it, a solution has four line sets
// that hold the white queens: even rows x, odd rows y, even columns z and odd columns w.
//
// This file numbers those sets, and says which (x, y, z, w) are counted and with what weight.
// Stored jobs depend on all of it: a change needs a new NQ_PLAN_VERSION.
#pragma once

#include "count/effort.h"
#include "count/geometry.h"

// Weights are in thirds, because a tuple may stand for 8/3 others.
enum { NQ_WEIGHT_SCALE = 3 };

typedef enum {
    NQ_NO_SYMMETRY,
    NQ_ODD_BOARD,  // x and z are reduced under reversal and exchange
    NQ_EVEN_BOARD, // x has the highest rank of the four; the mirror doubles the split
    NQ_EVEN_SPLIT, // the same with equal colours, where the mirror pairs each x with its complement
} nq_split_symmetry;

typedef struct {
    nq_split_symmetry symmetry;
    unsigned size[2];      // by parity: the members of a set
    unsigned sets[2][2];   // by axis and parity: how many sets there are
    unsigned heavy_colour; // the one with more queens
    int least_spread;      // that the heavy colour's four sets must reach together
} nq_split;

// False if the split with `even_lines` members in x is impossible, or a mirror image counts for it.
bool nq_split_init(nq_split *split, const nq_geometry *board, unsigned even_lines);

// The queens of one colour in the rows of one parity.
unsigned nq_class_size(const nq_split *split, unsigned n, unsigned colour, unsigned row_parity);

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
    int spread; // of the heavy colour's lines; it falls with rank, except in NQ_EVEN_SPLIT
    uint32_t key;
    uint8_t orbit; // how many sets this one stands for under reversal
} nq_ranked_set;

// Writes the split's sets of one axis and parity in rank order.
void nq_rank_sets(const nq_split *split, const nq_geometry *board, unsigned axis, unsigned parity,
                  nq_ranked_set *sets);

// The values of w from this one on tie with x, and so weigh differently from those below.
unsigned nq_first_tie(const nq_split *split, unsigned x);

// `even_sets` are the ranked even columns.
unsigned nq_weight(const nq_split *split, const nq_ranked_set *even_sets, unsigned x, unsigned y,
                   unsigned z, bool w_ties);

unsigned nq_binomial(unsigned total, unsigned chosen);
