#include "count/lists/tree.h"

#include "count/lists/branch_choice.h"

#include <assert.h>
#include <string.h>

enum { CENTRAL_WEIGHT = 10 };
_Static_assert(2 * NQ_MAX_CLASS_SIZE * CENTRAL_WEIGHT <= UINT8_MAX, "a load fits a byte");

enum { LANES_BETWEEN_PAUSES = 1 << 16, PARTITION_TICKS = 5 }; // the latter for each lane

// The queens' squared distances from the centre have a fixed sum (see geometry.c), so weights that
// fall in the same way leave the least room. They end where the queens would if tightly packed.
void nq_weigh_diagonals(nq_colour_format *format, unsigned queens) {
    assert(format->layout == NQ_SPARSE);
    format->by_load = true;
    for (unsigned diagonal = 0; diagonal < 2 * queens; diagonal++) {
        unsigned rank = diagonal / 2;
        double outwards = (rank + 0.5) / queens;
        format->weights[diagonal] = (uint8_t)(CENTRAL_WEIGHT * (1 - outwards * outwards) + 0.5);
    }
}

size_t nq_expected_leaves(const nq_colour_format *format, size_t lanes) {
    return nq_divide_up(lanes + (format->by_load ? lanes / 4 : 0), format->leaf_lanes);
}

bool nq_tree_start(nq_tree_builder *tree, const nq_colour_format *format, nq_placement *lanes,
                   size_t count, nq_effort *effort) {
    assert(format->layout == NQ_SPARSE || count % format->kernel->slot_lanes == 0);
    tree->format = format;
    tree->lanes = lanes;
    tree->partition.bit = 0;
    tree->pending = count > 0;
    tree->stack[0] = (nq_subtree_lanes){.end = count};
    for (size_t diagonal = 0; diagonal < sizeof format->weights; diagonal++)
        tree->stack[0].capacity += format->weights[diagonal];
    return format->layout == NQ_SPARSE ||
           nq_array_renew(&tree->users, count + 1, sizeof *lanes, effort);
}

// ---- Partitions. Which side a lane goes to is too random to branch on. ----

// In place, since there can be millions of lanes, and so with pauses.
static bool partition_lanes(nq_partition *partition, nq_placement *lanes, size_t count,
                            nq_effort *effort) {
    for (nq_partition p = *partition; p.done < count; *partition = p) {
        if (nq_exhausted(effort))
            return false;
        size_t end = nq_min(count, p.done + LANES_BETWEEN_PAUSES);
        nq_spend(effort, PARTITION_TICKS * (end - p.done));
        for (; p.done < end; p.done++) {
            nq_placement lane = lanes[p.done];
            uint32_t key = (uint32_t)lane.code, uses = -(uint32_t)((key & p.bit) != 0);
            lanes[p.done] = lanes[p.others];
            lanes[p.others] = lane;
            p.others += uses == 0;
            p.least_keys[0] = (uint32_t)nq_min(p.least_keys[0], key | uses);
            p.least_keys[1] = (uint32_t)nq_min(p.least_keys[1], key | ~uses);
        }
    }
    return true;
}

// Keeps each list together on either side, and counts as users only whole slots of it.
static void partition_slots(nq_partition *partition, nq_placement *lanes, size_t count,
                            size_t slot_lanes, nq_placement *users, nq_effort *effort) {
    size_t taken = 0, others = 0;
    uint32_t bit = partition->bit;
    for (size_t first = 0; first < count; first += slot_lanes) {
        size_t next = first + slot_lanes;
        bool list_ends =
            next == count || nq_lane_offset(lanes[next]) != nq_lane_offset(lanes[first]);
        for (size_t i = first; i < next; i++) {
            nq_placement lane = lanes[i];
            bool uses = lane.code & bit;
            users[taken] = lanes[others] = lane;
            taken += uses;
            others += !uses;
        }
        while (list_ends && taken & (slot_lanes - 1)) // a remainder, without the cost of dividing
            lanes[others++] = users[--taken];
    }
    memcpy(lanes + others, users, taken * sizeof *lanes);
    partition->others = others;
    nq_spend(effort, PARTITION_TICKS * count);
}

// ---- The nodes ----

// The load that the lane with this key leaves room for.
static uint8_t room_beside(uint32_t key, const nq_subtree_lanes *subtree) {
    assert(key >> NQ_KEY_BITS <= subtree->capacity);
    return (uint8_t)nq_min(subtree->capacity - (key >> NQ_KEY_BITS), UINT8_MAX);
}

// After a partition, puts the lanes that go below its branch on top of the stack.
static void push_users(nq_tree_builder *tree) {
    const nq_colour_format *format = tree->format;
    const nq_partition *partition = &tree->partition;
    nq_subtree_lanes *rest = &tree->stack[tree->pending - 1];
    size_t count = rest->end - rest->first;
    size_t below = nq_lanes_below(format, count - partition->others, count);
    rest->decided |= partition->bit;
    if (below == 0)
        return;

    nq_subtree_lanes users = *rest;
    users.first = rest->end -= below;
    users.branch = (nq_branch){.bit = partition->bit, .forbids = true, .most_load = UINT8_MAX};
    if (format->by_load)
        users.branch.most_load = room_beside(partition->least_keys[1], &users);
    if (below == count) {
        tree->pending--;
    } else if (nq_branches_both_ways(format, count)) {
        assert(below == count - partition->others && partition->bit >> NQ_SHAPE_BITS);
        uint8_t weight = format->weights[nq_first_member(partition->bit) - NQ_SHAPE_BITS];
        rest->capacity -= weight;
        rest->branch = (nq_branch){.bit = partition->bit,
                                   .weight = weight,
                                   .most_load = room_beside(partition->least_keys[0], rest)};
    }
    assert(tree->pending <= NQ_MAX_DEPTH);
    tree->stack[tree->pending++] = users;
}

static nq_built_node take_leaf(nq_tree_builder *tree, nq_subtree_lanes *top) {
    size_t count = nq_min(top->end - top->first, tree->format->leaf_lanes);
    size_t vector_bytes = tree->format->kernel->vector_bytes;
    size_t width = count <= 8 * vector_bytes ? vector_bytes : NQ_LEAF_BYTES;
    nq_built_node leaf = {
        {.depth = top->depth, .width = (uint8_t)width}, tree->lanes + top->first, count};
    top->first += count;
    tree->pending -= top->first == top->end;
    return leaf;
}

bool nq_build_node(nq_tree_builder *tree, nq_built_node *built, nq_effort *effort) {
    for (nq_partition *partition = &tree->partition;; partition->bit = 0) {
        nq_subtree_lanes *top = &tree->stack[tree->pending - 1];
        if (top->branch.bit) {
            assert(top->depth < NQ_MAX_DEPTH);
            *built = (nq_built_node){.node = {.branch = top->branch, .depth = top->depth++}};
            top->branch.bit = 0;
            return true;
        }
        nq_placement *lanes = tree->lanes + top->first;
        size_t count = top->end - top->first;
        if (!partition->bit)
            *partition = (nq_partition){
                .bit = nq_best_bit(tree->format, lanes, count, top->decided, effort),
                .least_keys = {UINT32_MAX, UINT32_MAX},
            };
        if (!partition->bit) {
            *built = take_leaf(tree, top);
            return true;
        }
        if (tree->format->layout == NQ_DENSE)
            partition_slots(partition, lanes, count, tree->format->kernel->slot_lanes,
                            tree->users.items, effort);
        else if (!partition_lanes(partition, lanes, count, effort))
            return false;
        push_users(tree);
    }
}
