// Starts with every queen as a clue, and tries to leave out each in a random order. One pass is
// enough: fewer clues never make a puzzle easier, so a clue that was needed once stays needed.
#include "puzzle.h"

#include "search/enumerator.h"
#include "search/exact_cover.h"

typedef struct {
    nq_enumerator enumerator; // its `columns` hold the solution
    nq_puzzle *puzzle;
    uint64_t random;
    nq_mask clues, untried; // rows of the reduced board

    // The trial, a search of the puzzle that lacks one of those clues.
    bool in_trial;
    unsigned left_out, solutions;
    uint64_t guesses;
    nq_mask allowed[NQ_MASK_BITS];
    nq_cover cover;
} puzzle_maker;

// In a puzzle with one solution, each choice among m squares adds m - 1 dead ends to the search.
static void count_guesses(puzzle_maker *self) {
    nq_mask options = self->cover.nodes[self->cover.depth].options;
    self->guesses += options ? nq_popcount(options) - 1 : 0;
}

static void start_trial(puzzle_maker *self) {
    nq_enumerator *enumerator = &self->enumerator;
    const nq_reduced_board *board = &enumerator->board;
    self->left_out = nq_random_member(&self->random, self->untried);
    self->untried &= ~nq_bit(self->left_out);
    nq_mask kept = self->clues & ~nq_bit(self->left_out);
    for (unsigned row = 0; row < board->size; row++)
        self->allowed[row] =
            kept & nq_bit(row) ? nq_bit(enumerator->columns[row]) : board->allowed[row];
    nq_subtree subtree = nq_whole_tree(board);
    subtree.allowed = self->allowed;
    nq_cover_start(&self->cover, &subtree, 0, &enumerator->time_left);
    self->in_trial = true;
    self->solutions = 0;
    self->guesses = 0;
    count_guesses(self);
}

static void visit_node(puzzle_maker *self) {
    nq_nanos granted = 1, time_left = granted; // less than a node costs, so it pauses after one
    nq_outcome outcome = nq_cover_next(&self->cover, &time_left);
    self->enumerator.time_left -= granted - time_left;
    self->solutions += outcome == NQ_FOUND;
    count_guesses(self);
    if (self->solutions > 1 || (self->guesses && self->puzzle->difficulty == NQ_EASY)) {
        self->in_trial = false;
    } else if (outcome == NQ_ENDED) {
        self->in_trial = false;
        self->clues &= ~nq_bit(self->left_out);
        self->puzzle->is_clue[self->enumerator.board.rows[self->left_out]] = false;
        self->puzzle->guesses = self->guesses;
    }
}

static nq_outcome next(nq_enumerator *enumerator) {
    puzzle_maker *self = (puzzle_maker *)enumerator;
    while (enumerator->time_left > 0) {
        if (self->in_trial)
            visit_node(self);
        else if (self->untried)
            start_trial(self);
        else
            return NQ_ENDED;
    }
    return NQ_PAUSED;
}

static void start(puzzle_maker *self, nq_puzzle *puzzle, uint32_t seed) {
    nq_enumerator *enumerator = &self->enumerator;
    self->puzzle = puzzle;
    self->random = ~(uint64_t)seed; // other numbers than those that chose the solution
    self->clues = self->untried = nq_low_bits(enumerator->board.size);
    nq_reduce_solution(&enumerator->board, puzzle->solution, enumerator->columns);
    for (uint32_t row = 0; row < enumerator->problem->n; row++)
        puzzle->is_clue[row] = true;
    puzzle->guesses = 0;
}

nq_status nq_puzzle_open(const nq_query *query, nq_puzzle *puzzle, nq_task **task) {
    static const nq_enumerator_type type = {sizeof(puzzle_maker), NULL, next};
    nq_problem *problem;
    nq_status status = query->n > NQ_MAX_PUZZLE_N ? NQ_INVALID : nq_problem_create(query, &problem);
    if (status != NQ_OK)
        return status;
    status = nq_check_solution(problem, puzzle->solution);
    if (status != NQ_OK) {
        nq_problem_free(problem);
        return status;
    }
    status = nq_enumerator_open(&type, &(nq_query){.budget = query->budget}, problem, task);
    if (status == NQ_OK)
        start(nq_enumerator_of(*task), puzzle, query->seed);
    return status;
}
