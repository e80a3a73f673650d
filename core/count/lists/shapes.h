// A colour's count on given lines does not change if its columns are moved or reflected together,
// as long as even columns stay even. On an even board, a colour with k queens thus has only about
// k/n of its cells to count. The others are images of those, and are copied (see images.h).
//
// A cell is counted if its lanes' set faces forwards, or no reflection fits on the board, and if it
// cannot move towards the lanes' line 0. The probes' line 0 is at the other edge of the board.
#pragma once

#include "count/plan/rings.h"

// A cell is counted if its probes' set lacks nothing that its lanes' set needs.
enum {
    NQ_FAR_LINE = 1,  // the probes' line 0: with the lanes' line 0, it forbids the reflection
    NQ_NEAR_LINE = 2, // the probes' last line, which forbids a move
    NQ_NEVER = NQ_FAR_LINE | NQ_NEAR_LINE, // as a need: every cell of this set is an image
};

static inline unsigned nq_lane_needs(nq_line_set lanes, unsigned lines) {
    bool backwards = nq_moved_to_edge(lanes) != nq_shape(lanes, lines);
    return (backwards ? NQ_FAR_LINE : 0U) | (lanes & 1 ? 0U : NQ_NEAR_LINE);
}

static inline unsigned nq_probe_lacks(nq_line_set probes, unsigned lines) {
    return (probes & 1 ? 0U : NQ_FAR_LINE) | (probes >> (lines - 1) ? 0U : NQ_NEAR_LINE);
}
