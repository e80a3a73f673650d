// Makes a puzzle of a solution: chooses clues, some of its queens that have no other completion.
#pragma once

#include "nqueens.h"

enum { NQ_MIN_PUZZLE_N = 4, NQ_MAX_PUZZLE_N = 32 };

// What leaving out any one more clue would do.
typedef enum {
    NQ_EASY, // make a guess necessary
    NQ_HARD, // allow a second completion
} nq_difficulty;

typedef struct {
    // Set by the caller.
    nq_difficulty difficulty;
    uint32_t solution[NQ_MAX_PUZZLE_N];

    // Set by the task.
    bool is_clue[NQ_MAX_PUZZLE_N]; // by row; the given queens always are
    // The wrong guesses that a solver can make, if it always fills a row or column with the fewest
    // free squares. It is 0 if there is always one with a single free square.
    uint64_t guesses;
} nq_puzzle;

// `puzzle` must outlive the task, which gives no count and no solutions. Of `query` it reads n, the
// given queens, the blocked squares, the seed and the budget.
nq_status nq_puzzle_open(const nq_query *query, nq_puzzle *puzzle, nq_task **task);
