// Follows a few paths with a fixed seed, to learn what a path costs on this board.
#pragma once

#include "search/sampling/weighted_path.h"

// Start from zero.
typedef struct {
    uint32_t paths;
    nq_nanos spent; // on those paths
    nq_status status;
    bool in_path;
    nq_weighted_path path;
    nq_sample sample; // the last
    uint16_t columns[NQ_MAX_SAMPLED_ROWS];
} nq_pilot;

// True once it has finished or failed. `start` must be prepared.
bool nq_pilot_run(nq_pilot *pilot, const nq_path_start *start, nq_nanos *time_left);
void nq_pilot_destroy(nq_pilot *pilot);

static inline nq_nanos nq_path_nanos(const nq_pilot *pilot) {
    return pilot->spent / pilot->paths;
}
