// A ring is all rotations of a line set, with their reflections on an even board. Balanced splits
// rank their sets along rings, so that neighbours are one move apart (see tile_order.h).
//
// Stored jobs depend on this order: a change needs a new NQ_PLAN_VERSION.
#pragma once

#include "count/plan/geometry.h"

enum { NQ_RING_SHIFT = 8 };

// The bits from NQ_RING_SHIFT up name the set's ring, and those below its place on the ring.
uint32_t nq_ring_position(unsigned n, unsigned parity, nq_line_set set);

nq_line_set nq_reversed(nq_line_set set, unsigned lines);

static inline nq_line_set nq_moved_to_edge(nq_line_set set) {
    return (nq_line_set)(set ? set >> nq_first_member(set) : 0);
}

// The least of a set's moves and reflections.
nq_line_set nq_shape(nq_line_set set, unsigned lines);
