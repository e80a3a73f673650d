#include "count/lists/shapes.h"

#include "count/plan/rings.h"

uint8_t nq_lane_needs(nq_line_set lanes, unsigned lines) {
    bool backwards = nq_moved_to_edge(lanes) != nq_shape(lanes, lines);
    return (uint8_t)((backwards ? NQ_FAR_LINE : 0) | (lanes & 1 ? 0 : NQ_NEAR_LINE));
}

unsigned nq_probe_lacks(nq_line_set probes, unsigned lines) {
    return (probes & 1 ? 0U : NQ_FAR_LINE) | (probes >> (lines - 1) ? 0U : NQ_NEAR_LINE);
}

typedef uint8_t set_numbers[1 << NQ_MAX_COUNT_N / 2];

// Reversing both sets is half a line short of a reflection. The side with a free edge makes it up.
void nq_find_image_slots(const uint16_t *rows, nq_tile_sets lanes, nq_image_slots *images) {
    *images = (nq_image_slots){0};
    set_numbers slots = {0};
    for (size_t slot = 0; slot < lanes.count; slot++)
        slots[lanes.sets[rows[slot] - 1].lines[lanes.colour]] = (uint8_t)slot;
    for (size_t slot = 0; slot < lanes.count; slot++) {
        nq_line_set set = lanes.sets[rows[slot] - 1].lines[lanes.colour];
        unsigned needs = nq_lane_needs(set, lanes.lines), source = set;
        if (needs == NQ_NEAR_LINE)
            source = set >> 1;
        else if (needs)
            source = (unsigned)nq_reversed(set, lanes.lines) << (needs == NQ_NEVER);
        images->first[needs] = (uint8_t)(slot - images->count[needs]++);
        images->sources[slot] = slots[source];
    }
}

// Copies into a row the cells whose lanes have these needs.
static inline size_t copy_row(nq_tile tile, size_t row, size_t source_row,
                              const nq_image_slots *images, unsigned needs) {
    nq_tile to = nq_tile_row(tile, row), from = nq_tile_row(tile, source_row);
#pragma GCC unroll 2
    for (size_t slot = images->first[needs], end = slot + images->count[needs]; slot < end; slot++)
        nq_set_count(to, slot, nq_count_at(from, images->sources[slot]));
    return images->count[needs];
}

static inline __attribute__((always_inline)) size_t
copy_rows(nq_tile tile, const nq_image_slots *images, nq_tile_sets probes) {
    set_numbers rows;
    for (size_t i = 0; i < probes.count; i++)
        rows[probes.sets[i].lines[probes.colour]] = (uint8_t)(i + 1);
    size_t copied = 0;
    // The moves come first, each from the row one step nearer, since reflections may lead to them.
    for (size_t i = 0; i < probes.count; i++) {
        unsigned set = probes.sets[i].lines[probes.colour];
        for (bool nearest = set >> (probes.lines - 1); nearest && !(set & 1); set >>= 1)
            copied += copy_row(tile, rows[set >> 1], rows[set], images, NQ_NEAR_LINE);
    }
    for (size_t i = 0; i < probes.count; i++) {
        nq_line_set set = probes.sets[i].lines[probes.colour];
        unsigned reversed = nq_reversed(set, probes.lines);
        copied += copy_row(tile, i + 1, rows[reversed], images, NQ_NEVER);
        if (!(set & 1))
            copied += copy_row(tile, i + 1, rows[reversed << 1], images, NQ_FAR_LINE);
    }
    return copied;
}

size_t nq_copy_images(nq_tile tile, const nq_image_slots *images, nq_tile_sets probes) {
    return tile.wide ? copy_rows(nq_tile_as(tile, true), images, probes)
                     : copy_rows(nq_tile_as(tile, false), images, probes);
}
