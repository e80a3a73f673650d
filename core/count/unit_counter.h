// Lets the threads of one process share a unit. plan.h has the rest of a unit counter.
#pragma once

#include "count/plan/units.h"

// Part of a unit, which another counter has taken over. Their sums add up to the unit's.
typedef struct {
    const nq_split *split;
    nq_box box;
} nq_unit_rest;

// False if too little is left of the unit in progress.
bool nq_unit_divide(nq_unit_counter *counter, nq_unit_rest *rest);
void nq_unit_start_rest(nq_unit_counter *counter, const nq_unit_rest *rest);
