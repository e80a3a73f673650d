// The board as the colour split sees it: rows and columns by parity, and diagonals as bits.
#pragma once

#include "nqueens.h"

enum { NQ_EVEN, NQ_ODD };
enum { NQ_WHITE, NQ_BLACK }; // a square's colour is the parity of its row plus its column
enum { NQ_ROWS, NQ_COLUMNS };
enum { NQ_MAX_LINES = (NQ_MAX_COUNT_N + 1) / 2 }; // of one parity

// Some lines of one parity: bit i stands for its line i.
typedef uint16_t nq_line_set;

// Some diagonals of one colour, in both directions. Central ones have the low bits.
typedef uint64_t nq_diagonals;

typedef struct {
    unsigned n;
    bool empty; // no square is ruled out, so all eight symmetries hold
    uint32_t allowed[NQ_MAX_COUNT_N];
    // By axis, parity and colour: the lines that have an allowed square of that colour.
    nq_line_set open[2][2][2];
    unsigned given[2][2]; // by colour and row parity: the rows that have only one allowed square
    double density;       // the share of squares allowed, in the lines that still have a choice
} nq_geometry;

// `allowed` is as in nq_counter_query.
void nq_geometry_init(nq_geometry *board, unsigned n, const uint32_t *allowed);

static inline unsigned nq_line_count(unsigned n, unsigned parity) {
    return (n + 1 - parity) / 2;
}

static inline nq_line_set nq_all_lines(unsigned n, unsigned parity) {
    return (nq_line_set)((1U << nq_line_count(n, parity)) - 1);
}

static inline unsigned nq_set_size(uint32_t set) {
    return (unsigned)__builtin_popcount(set);
}

static inline unsigned nq_first_member(uint32_t set) {
    return (unsigned)__builtin_ctz(set);
}

// On an even board the odd lines count from the far side, so that a half turn takes even line i to
// odd line i.
static inline unsigned nq_line_position(unsigned n, unsigned parity, unsigned index) {
    return parity == NQ_ODD && n % 2 == 0 ? n - 1 - 2 * index : 2 * index + parity;
}

// Numbers the diagonals of one colour and direction from the centre outwards.
static inline unsigned nq_diagonal_rank(int offset) {
    return (unsigned)(offset > 0 ? offset - 1 : -offset);
}

// The bit numbers of a square's two diagonals. Both are below 2n.
static inline unsigned nq_rising_diagonal(unsigned n, unsigned row, unsigned column) {
    return 2 * nq_diagonal_rank((int)(row + column + 1) - (int)n);
}

static inline unsigned nq_falling_diagonal(unsigned row, unsigned column) {
    return 2 * nq_diagonal_rank((int)row - (int)column) + 1;
}

// A set's spread is the sum of its lines' squared distances from the centre, in half squares.
int nq_spread(unsigned n, unsigned parity, nq_line_set set);

// The greatest spread of `size` lines.
int nq_greatest_spread(unsigned n, unsigned parity, unsigned size);

// The least that the spreads of their rows and columns add up to, for queens of one colour.
int nq_least_spread(unsigned n, unsigned colour, unsigned queens);
