// Finds one solution in a subtree, or proves that there is none.
#pragma once

#include "search/exact_cover.h"

typedef struct {
    nq_subtree subtree;
    uint64_t seed, round;
    bool gambling;          // whose turn it is
    nq_ticks turn;          // what is left of it
    const uint8_t *columns; // after NQ_FOUND, of the subtree's rows
    nq_cover thorough, gambler;
} nq_decider;

// The subtree's masks must stay as they are until the answer.
void nq_decider_start(nq_decider *decider, const nq_subtree *subtree, uint64_t seed,
                      nq_ticks *balance);
nq_outcome nq_decide(nq_decider *decider, nq_ticks *balance);
