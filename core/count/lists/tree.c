// The sparse layout. In a lopsided split nearly every pair fails, mostly on a few crowded
// diagonals, so testing them all is waste. The placements that use one such diagonal go below a
// branch, which turns away the probes that use it too. The same is done again with them, and with
// the rest.
#include "count/lists/lanes.h"

bool nq_begin_tree(nq_arranger *arranger, nq_effort *effort) {
    const nq_lane_format *format = &arranger->format;
    nq_lanes *lanes = arranger->lanes;
    nq_placement *placements = arranger->lister->placements.items;
    const uint32_t *starts = arranger->lister->starts.items;
    // A lane needs no columns, so its code becomes its offset in the other colour's tile.
    for (size_t part = 0; part < lanes->part_count; part++)
        for (size_t row = 1; row <= lanes->list_counts[part]; row++, starts++)
            for (size_t i = starts[0]; i < starts[1]; i++)
                placements[i].code = part * format->part_cells + row * format->stride;
    size_t count = nq_placement_count(arranger->lister);
    lanes->vector_count = nq_divide_up(count, nq_lanes_per_vector(format));
    arranger->depth = 0;
    arranger->ranges[0] = (nq_tree_range){.end = count};
    nq_spend(effort, 2 * count);
    return nq_array_renew(&lanes->offsets, count, sizeof(uint32_t), effort);
}

// Adds up the users of each diagonal among at most 255 evenly spaced placements, a byte for each.
static void tally_users(const nq_placement *placements, size_t count, size_t spacing,
                        size_t users[NQ_TREE_DIAGONALS]) {
    uint64_t tallies[4] = {0}; // in word i, byte j is for diagonal 8j + i and byte 4 + j for 4 more
    for (size_t i = 0; i < count; i += spacing) {
        uint64_t central = (uint32_t)placements[i].diagonals, both = central | central >> 4 << 32;
        for (unsigned bit = 0; bit < 4; bit++)
            tallies[bit] += both >> bit & 0x0101010101010101U;
    }
    for (unsigned d = 0; d < NQ_TREE_DIAGONALS; d++)
        users[d] += spacing * (tallies[d % 4] >> (d / 8 * 8 + (d & 4) * 8) & 255);
}

// A branch takes whole vectors, or else everything.
static size_t lanes_below_branch(const nq_lane_format *format, size_t users, size_t count) {
    return users >= count ? count : users - users % nq_lanes_per_vector(format);
}

// The diagonal that saves the most: the lanes that go below it, times the share of probes that use
// it, which falls with its distance from the centre. 0 if none fills a vector.
static uint32_t best_diagonal(const nq_lane_format *format, const nq_placement *placements,
                              size_t count, uint32_t shared) {
    enum { TALLY = 255, SAMPLE = 8 * TALLY };
    size_t users[NQ_TREE_DIAGONALS] = {0}, spacing = nq_divide_up(count, SAMPLE), most = 0;
    for (size_t first = 0; first < count; first += TALLY * spacing)
        tally_users(placements + first, nq_min(count - first, TALLY * spacing), spacing, users);
    uint32_t best = 0;
    for (unsigned d = 0; d < nq_min(NQ_TREE_DIAGONALS, format->slice_count); d++) {
        size_t below = shared >> d & 1 ? 0 : lanes_below_branch(format, users[d], count);
        size_t saving = (below ? 16 * below + users[d] : 0) * (format->slice_count + 2 - d / 2 * 2);
        if (saving > most) {
            most = saving;
            best = 1U << d;
        }
    }
    return best;
}

// Moves the users of `diagonal` to the front without branching, and returns how many there are.
static size_t gather_users(nq_placement *placements, size_t count, uint32_t diagonal) {
    size_t users = 0;
    for (size_t i = 0; i < count; i++) {
        nq_placement placement = placements[i];
        placements[i] = placements[users];
        placements[users] = placement;
        users += (placement.diagonals & diagonal) != 0;
    }
    return users;
}

static void add_leaf(nq_arranger *arranger, nq_tree_range *range, nq_effort *effort) {
    const nq_placement *placements = arranger->lister->placements.items;
    uint32_t *offsets = arranger->lanes->offsets.items;
    size_t count = nq_min(range->end - range->first, nq_lanes_per_vector(&arranger->format));
    nq_stage(arranger, 0, placements + range->first, count);
    nq_finish_vector(arranger, effort);
    for (; count--; range->first++)
        offsets[range->first] = (uint32_t)placements[range->first].code;
}

bool nq_add_tree_node(nq_arranger *arranger, nq_effort *effort) {
    nq_array *nodes = &arranger->lanes->nodes;
    if (!nq_array_fit(nodes, arranger->steps_done + 1, sizeof(nq_tree_node), effort))
        return false;
    nq_tree_range *range = &arranger->ranges[arranger->depth];
    for (; range->first == range->end; range--)
        arranger->depth--;
    nq_placement *placements = (nq_placement *)arranger->lister->placements.items + range->first;
    size_t count = range->end - range->first;
    uint32_t diagonal = best_diagonal(&arranger->format, placements, count, range->shared);
    size_t users = diagonal ? gather_users(placements, count, diagonal) : 0;
    size_t below = lanes_below_branch(&arranger->format, users, count);
    nq_spend(effort, 3 * count + 4 * nq_min(count, 2000) + 300);

    ((nq_tree_node *)nodes->items)[arranger->steps_done] =
        (nq_tree_node){below ? diagonal : 0, arranger->depth};
    if (below) {
        range[1] = (nq_tree_range){range->first, range->first + below, range->shared | diagonal};
        range->first += below;
        arranger->depth++;
    } else {
        add_leaf(arranger, range, effort);
    }
    return true;
}
