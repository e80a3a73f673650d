// The mean of samples' weights and its error. A weight can be as large as 1e2158, so each is kept
// relative to the heaviest so far.
#pragma once

#include "search/sampling/weighted_path.h"

// Start from zero.
typedef struct {
    uint64_t samples, hits; // all, and those that reached a solution
    double spent;           // nanoseconds, on all of them
    double log_heaviest;
    double sum, sum_of_squares;
} nq_weight_sums;

void nq_add_sample(nq_weight_sums *sums, const nq_sample *sample);

nq_estimate nq_mean_weight(const nq_weight_sums *sums);
