// Counts the ways to finish a path, once so few squares are free that each can be a bit of a word.
#pragma once

#include "search/sampling/beliefs.h"

// More would lower the variance of a path's weight, but by less than it adds to its cost.
enum { NQ_COMPLETION_SQUARES = 56 };

// `beliefs` must be up to date, with at most that many squares. One completion, each equally
// likely, is written to its rows of `columns`. It cannot pause, and takes a few ms at worst.
uint32_t nq_count_completions(const nq_beliefs *beliefs, uint64_t *random, uint16_t *columns,
                              nq_nanos *time_left);
