// Predicts the work in a box, with the fastest tuning. It allocates nothing.
#pragma once

#include "count/plan/split.h"

double nq_box_ticks(const nq_geometry *board, const nq_split *split, const nq_box *box);
