// The colour-split counter, as a task.
#pragma once

#include "nqueens.h"

typedef struct {
    uint32_t n; // 1..NQ_MAX_COUNT_N
    // NULL for an empty board. Otherwise n masks: bit c of allowed[r] is set if row r may hold its
    // queen in column c. They are copied.
    const uint32_t *allowed;
    bool unique; // only for an empty board
    nq_kernel kernel;
    const nq_budget *budget;
    bool other_tuning; // as in plan.h
} nq_counter_query;

nq_status nq_counter_open(const nq_counter_query *query, nq_task **task);

// Roughly how many steps that task would take. It allocates nothing and takes microseconds.
double nq_counter_steps(const nq_counter_query *query);
