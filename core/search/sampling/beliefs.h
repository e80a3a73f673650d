// The free squares of a partly filled board, and for each an approximate chance that it holds a
// queen in a random solution.
//
// The chances come from belief propagation. Each square tells each of its lines the odds of its
// queen as the other three lines see them, and a line sums what its squares tell it. A square is
// then unlikely to the degree that other squares want its column and its two diagonals.
#pragma once

#include "nqueens.h"
#include "search/pausing.h"

// A square's lines other than its row. Open columns are numbered from 0, and diagonals after them.
enum { NQ_COLUMN_LINE, NQ_RISING_LINE, NQ_FALLING_LINE, NQ_LINES_PER_SQUARE };

typedef struct {
    uint32_t lines[NQ_LINES_PER_SQUARE];
    float odds[NQ_LINES_PER_SQUARE]; // as last told to each line
} nq_free_square;

// A row without a queen. Squares that a queen attacks stay in it until it is next pruned.
typedef struct {
    uint32_t number; // among the board's open rows
    uint32_t first, count;
} nq_free_row;

// One bit for each square, when at most 128 are left.
typedef unsigned __int128 nq_square_set;

typedef struct {
    uint32_t column_count, line_count;
    uint32_t row_count;
    uint32_t square_count; // as of the last update
    nq_free_row *rows;
    nq_free_square *squares;
    bool *is_taken;   // by line
    float *line_odds; // the sum of its squares' odds, plus 1 for a diagonal, which may stay empty
    nq_square_set *squares_in_line;        // by line; scratch space for counting completions
    float *weights;                        // of the row last weighed
    float (*demands)[NQ_LINES_PER_SQUARE]; // likewise: how much others want each square's lines
    uint32_t position;                     // within an update that paused
    double row_factor;                     // the rows' part of nq_expected_solutions
} nq_beliefs;

// Allocates for at most these numbers. `beliefs` must be zeroed. False if memory runs out.
bool nq_beliefs_create(nq_beliefs *beliefs, uint32_t rows, size_t squares, size_t lines,
                       const nq_budget *budget);
void nq_beliefs_destroy(nq_beliefs *beliefs);

// Drops the attacked squares of one row, and sets `weights` in proportion to the chances of the
// others. Every weight is above 0, so no solution is ever out of reach.
void nq_weigh_row(nq_beliefs *beliefs, nq_free_row *row, nq_nanos *time_left);

// Drops all attacked squares and passes one round of messages. NQ_FOUND when that is done, and
// NQ_ENDED if a row has no square left.
nq_outcome nq_update_beliefs(nq_beliefs *beliefs, nq_nanos *time_left);

// The Bethe approximation of the ways to fill the rows, from an update that has just ended. It
// overflows on more than a few hundred squares.
double nq_expected_solutions(const nq_beliefs *beliefs);
