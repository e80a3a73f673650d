// Counts the solutions that a half turn or a quarter turn leaves unchanged. By Burnside's lemma,
// they are all that the count of unique solutions needs beyond the full count.
//
// The work is divided into numbered units. Stored jobs hold their sums, so neither the numbering
// nor any unit's sum may ever change.
#pragma once

#include "nqueens.h"

enum { NQ_FOLDED_SIZE = NQ_MAX_COUNT_N / 2, NQ_FOLDED_DIAGONALS = 32 };

// The search's state on reaching one row of the folded board. symmetric.c explains the terms.
typedef struct {
    uint32_t untried, free_columns;
    uint32_t touched, full, full_reversed; // diagonals with at least one queen, and with two
    uint8_t cycles;
    uint8_t diagonals[2], far_ends[2]; // of the queen in this row, for taking it back
} nq_folded_row;

// One unit in progress. It owns no memory, and may be copied or abandoned.
typedef struct {
    uint64_t half_turn, quarter_turn; // found so far; the first includes the second
    uint32_t n, row;
    bool finished;
    uint32_t allowed[NQ_FOLDED_SIZE];
    uint8_t far_end[NQ_FOLDED_DIAGONALS];
    nq_folded_row rows[NQ_FOLDED_SIZE + 1];
} nq_symmetric_search;

// At least 1 and at most 196, for n from 1 to NQ_MAX_COUNT_N.
uint32_t nq_symmetric_unit_count(uint32_t n);

// Roughly how many steps a unit of this board takes, on average.
double nq_symmetric_unit_steps(uint32_t n);

void nq_symmetric_start(nq_symmetric_search *search, uint32_t n, uint32_t unit);

// Works for at most `steps` steps, or until `finished` is set. Returns the steps that it took.
unsigned nq_symmetric_run(nq_symmetric_search *search, unsigned steps);

// A finished unit's sum. For every n, unique solutions = (all solutions + these sums) / 8.
uint64_t nq_symmetric_sum(const nq_symmetric_search *search);
