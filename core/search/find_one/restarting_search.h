// Finds one solution in a subtree, or proves that there is none.
#pragma once

#include "search/exact_cover.h"

typedef struct {
    nq_subtree subtree;
    uint64_t seed, round;
    bool restarted_has_turn; // whose turn it is
    nq_nanos turn;           // what is left of it
    const uint8_t *columns;  // after NQ_FOUND, of the subtree's rows
    nq_cover complete, restarted;
} nq_restarting_search;

// The subtree's masks must stay as they are until the answer.
void nq_restarting_start(nq_restarting_search *search, const nq_subtree *subtree, uint64_t seed,
                         nq_nanos *time_left);
nq_outcome nq_restarting_run(nq_restarting_search *search, nq_nanos *time_left);
