// A queue of unit numbers that holds each at most once.
#pragma once

#include "nqueens.h"

typedef struct {
    uint32_t *ring;
    bool *is_queued;
    uint32_t capacity, first, length;
} unit_queue;

// For units below `unit_count`. Free it even after a failure.
bool unit_queue_init(unit_queue *self, uint32_t unit_count, const nq_budget *budget);
void unit_queue_free(unit_queue *self);

// A unit that is queued already keeps its place.
void unit_queue_add(unit_queue *self, uint32_t unit, bool at_front);
bool unit_queue_take(unit_queue *self, uint32_t *unit);
