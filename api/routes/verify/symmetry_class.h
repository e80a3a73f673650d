// A solution's class: its images under the eight rotations and reflections of the board.
#pragma once

#include "nqueens.h"

enum { MAX_CLASSIFIED_N = 1000 };

typedef struct {
    uint32_t canonical[MAX_CLASSIFIED_N]; // the least image, as each row's column
    unsigned size;                        // how many of the images differ
} symmetry_class;

void classify_solution(const nq_square *queens, uint32_t n, symmetry_class *found);
