// Estimates a search without running it, by Knuth's method: follow random paths from the root, and
// let each node stand for as many as the product of the choices on the way to it.
#pragma once

#include "search/exact_cover.h"

typedef enum { NQ_BY_COVER, NQ_BY_ROWS } nq_branching;

// Start from zero. The seed is fixed, so an estimate is the same on every run.
typedef struct {
    bool is_thorough; // set it to go on past the first rough estimate of the solutions
    uint64_t random;
    unsigned paths, hits; // paths, and those that ended in a solution
    nq_nanos spent;
    double cost_sum, solution_sum;
} nq_tree_size;

// Follows paths until the estimates are good enough (true) or the time is spent (false).
bool nq_estimate_tree(nq_tree_size *tree, const nq_subtree *subtree, nq_branching branching,
                      nq_nanos *time_left);

// By cover, the nanoseconds of a whole search. By rows, the placements that reach a further row.
static inline double nq_tree_cost(const nq_tree_size *tree) {
    return tree->cost_sum / tree->paths;
}

// 0 if too few paths met a solution to tell.
double nq_tree_solutions(const nq_tree_size *tree);

// The share of the tree that holds its first `wanted` solutions, if they are spread evenly.
// 0 if that is unknown, and 1 for infinitely many.
double nq_tree_share(const nq_tree_size *tree, double wanted);
