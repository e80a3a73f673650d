// Estimates a search without running it, by Knuth's method: follow random paths from the root, and
// let each node stand for as many as the product of the choices on the way to it.
#pragma once

#include "search/exact_cover.h"

typedef enum { NQ_BY_COVER, NQ_BY_ROWS } nq_branching;

// Start from zero. The seed is fixed, so an estimate is the same on every run.
typedef struct {
    uint64_t random;
    unsigned probes, hits; // paths, and those that ended in a solution
    nq_ticks spent;
    double cost_sum, solution_sum;
} nq_survey;

// Probes until the estimates are good enough (true) or the balance is spent (false).
bool nq_survey_run(nq_survey *survey, const nq_subtree *subtree, nq_branching branching,
                   nq_ticks *balance);

// By cover, the ticks of a whole search. By rows, the placements that reach a further row.
static inline double nq_survey_cost(const nq_survey *survey) {
    return survey->cost_sum / survey->probes;
}

// 0 if too few probes met a solution to tell.
double nq_survey_solutions(const nq_survey *survey);

// The share of the tree that holds its first `wanted` solutions, if they are spread evenly.
// 0 if that is unknown, and 1 for infinitely many.
double nq_survey_share(const nq_survey *survey, double wanted);
