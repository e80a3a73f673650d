#include "jobs/unit_queue.h"

#include "allocate.h"

bool unit_queue_init(unit_queue *self, uint32_t unit_count, const nq_budget *budget) {
    *self = (unit_queue){.ring = nq_allocate(budget, unit_count, sizeof *self->ring),
                         .is_queued = nq_allocate(budget, unit_count, sizeof *self->is_queued),
                         .capacity = unit_count};
    return self->ring && self->is_queued;
}

void unit_queue_free(unit_queue *self) {
    nq_free(self->ring);
    nq_free(self->is_queued);
}

void unit_queue_add(unit_queue *self, uint32_t unit, bool at_front) {
    if (self->is_queued[unit])
        return;
    self->is_queued[unit] = true;
    if (at_front)
        self->first = (self->first + self->capacity - 1) % self->capacity;
    self->ring[(self->first + (at_front ? 0 : self->length)) % self->capacity] = unit;
    self->length++;
}

bool unit_queue_take(unit_queue *self, uint32_t *unit) {
    if (!self->length)
        return false;
    *unit = self->ring[self->first];
    self->is_queued[*unit] = false;
    self->first = (self->first + 1) % self->capacity;
    self->length--;
    return true;
}
