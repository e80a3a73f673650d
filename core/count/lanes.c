#include "count/lanes.h"

#include <string.h>

enum { BYTE_LANES = 8 };

static size_t list_length(const nq_lister *lister, size_t list) {
    const uint32_t *starts = lister->starts.items;
    return starts[list + 1] - starts[list];
}

// A counting sort. Long lists are sorted only roughly, which is all that its users need.
void nq_sort_by_length(const nq_lister *lister, uint16_t *order) {
    enum { BUCKETS = 256 };
    size_t longest = 0, shift = 0;
    for (size_t list = 0; list < lister->list_count; list++)
        longest = nq_max(longest, list_length(lister, list));
    while (longest >> shift >= BUCKETS)
        shift++;
    uint16_t next[BUCKETS + 1] = {0};
    for (size_t list = 0; list < lister->list_count; list++)
        next[((longest - list_length(lister, list)) >> shift) + 1]++;
    for (size_t bucket = 0; bucket < longest >> shift; bucket++)
        next[bucket + 1] += next[bucket];
    for (size_t list = 0; list < lister->list_count; list++)
        order[next[(longest - list_length(lister, list)) >> shift]++] = (uint16_t)list;
}

static size_t lanes_per_vector(const nq_arranger *arranger) {
    return (size_t)arranger->kernel->width * BYTE_LANES;
}

static void stage(nq_arranger *arranger, size_t lane, nq_diagonals diagonals) {
    nq_diagonals *staging = arranger->staging.items;
    staging[lane % 64 * (arranger->kernel->width / 8) + lane / 64] = diagonals;
}

// A lane that stays like this is padding: it uses every diagonal, so it survives nothing.
static void clear_staging(nq_arranger *arranger) {
    memset(arranger->staging.items, 0xff, lanes_per_vector(arranger) * sizeof(nq_diagonals));
}

static void slice_staging(nq_arranger *arranger, nq_effort *effort) {
    nq_lanes *lanes = arranger->lanes;
    size_t offset = arranger->vectors_done++ * lanes->slice_count * arranger->kernel->width;
    arranger->kernel->slice(arranger->staging.items, lanes->slice_count,
                            (char *)lanes->slices.items + offset);
    nq_spend(effort, 4 * lanes_per_vector(arranger));
}

// ---- Dense ----
//
// A strip holds the next eight placements of each of some neighbouring slots, and is padded where a
// list has ended. Giving the slots to the lists in order of length leaves little padding.

static size_t strip_slots(const nq_arranger *arranger) {
    return arranger->kernel->width / NQ_STRIPS;
}

static size_t slots_end(const nq_arranger *arranger, size_t first_slot) {
    return nq_min(first_slot + strip_slots(arranger), arranger->lanes->list_count);
}

static size_t count_layers(const nq_arranger *arranger, size_t first_slot) {
    const uint16_t *by_length = arranger->by_length.items;
    size_t longest = 0;
    for (size_t slot = first_slot; slot < slots_end(arranger, first_slot); slot++)
        longest = nq_max(longest, list_length(arranger->lister, by_length[slot]));
    return nq_divide_up(longest, BYTE_LANES);
}

static bool begin_dense(nq_arranger *arranger, nq_effort *effort) {
    nq_lanes *lanes = arranger->lanes;
    if (!nq_array_fit(&arranger->by_length, lanes->list_count, sizeof(uint16_t), effort))
        return false;
    uint16_t *by_length = arranger->by_length.items, *list_slots = lanes->list_slots.items;
    nq_sort_by_length(arranger->lister, by_length);
    for (size_t slot = 0; slot < lanes->list_count; slot++)
        list_slots[by_length[slot]] = (uint16_t)slot;
    size_t strips = 0;
    for (size_t slot = 0; slot < lanes->list_count; slot += strip_slots(arranger))
        strips += count_layers(arranger, slot);
    lanes->vector_count = nq_divide_up(strips, NQ_STRIPS);
    arranger->slot = arranger->layer = 0;
    return nq_array_fit(&lanes->targets, lanes->vector_count * NQ_STRIPS, sizeof(uint16_t), effort);
}

// Stages the next strip, and returns its first slot.
static uint16_t stage_strip(nq_arranger *arranger, size_t strip) {
    while (arranger->layer == count_layers(arranger, arranger->slot)) {
        if (arranger->slot >= arranger->lanes->list_count)
            return 0;
        arranger->slot += (unsigned)strip_slots(arranger);
        arranger->layer = 0;
    }
    const nq_placement *placements = arranger->lister->placements.items;
    const uint32_t *starts = arranger->lister->starts.items;
    const uint16_t *by_length = arranger->by_length.items;
    size_t byte = strip * strip_slots(arranger), skipped = (size_t)arranger->layer++ * BYTE_LANES;
    for (size_t slot = arranger->slot; slot < slots_end(arranger, arranger->slot); slot++, byte++) {
        size_t first = starts[by_length[slot]] + skipped;
        size_t end = nq_min(first + BYTE_LANES, starts[by_length[slot] + 1]);
        for (size_t i = first; i < end; i++)
            stage(arranger, byte * BYTE_LANES + i - first, placements[i].diagonals);
    }
    return (uint16_t)arranger->slot;
}

static void advance_dense(nq_arranger *arranger, nq_effort *effort) {
    uint16_t *strips = arranger->lanes->targets.items;
    clear_staging(arranger);
    for (size_t strip = 0; strip < NQ_STRIPS; strip++)
        strips[arranger->vectors_done * NQ_STRIPS + strip] = stage_strip(arranger, strip);
    slice_staging(arranger, effort);
}

// ---- Sparse ----
//
// The placements that use the most crowded diagonal go below a branch, in whole vectors, and the
// same is done again with them and with the rest.

static bool begin_sparse(nq_arranger *arranger, nq_effort *effort) {
    nq_lanes *lanes = arranger->lanes;
    nq_placement *placements = arranger->lister->placements.items;
    const uint32_t *starts = arranger->lister->starts.items;
    uint16_t *list_slots = lanes->list_slots.items;
    for (size_t list = 0; list < lanes->list_count; list++) {
        list_slots[list] = (uint16_t)list;
        for (size_t i = starts[list]; i < starts[list + 1]; i++)
            placements[i].code = list; // a lane needs its slot, but not its columns
    }
    size_t count = nq_placement_count(arranger->lister);
    lanes->vector_count = nq_divide_up(count, lanes_per_vector(arranger));
    arranger->depth = 0;
    arranger->ranges[0] = (nq_tree_range){.end = count};
    nq_spend(effort, count);
    return nq_array_fit(&lanes->targets, lanes->vector_count * lanes_per_vector(arranger),
                        sizeof(uint16_t), effort);
}

// Judged from a sample, with a byte for each of the 32 central diagonals. 0 if there is none.
static uint32_t most_crowded_diagonal(const nq_placement *placements, nq_tree_range range) {
    enum { SAMPLE = 255 };
    uint64_t tallies[8] = {0}; // byte j of word i counts diagonal 8j + i
    size_t stride = nq_divide_up(range.end - range.first, SAMPLE);
    for (size_t i = range.first; i < range.end; i += stride) {
        uint32_t diagonals = (uint32_t)placements[i].diagonals & ~range.shared;
        for (unsigned bit = 0; bit < 8; bit++)
            tallies[bit] += diagonals >> bit & 0x01010101U;
    }
    uint32_t best = 0;
    for (unsigned d = 0, most = 0; d < 32; d++) {
        unsigned users = tallies[d % 8] >> d / 8 * 8 & 255;
        if (users > most) {
            most = users;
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
    uint16_t *slots = arranger->lanes->targets.items;
    size_t count = nq_min(range->end - range->first, lanes_per_vector(arranger));
    clear_staging(arranger);
    for (size_t lane = 0; lane < count; lane++, range->first++) {
        stage(arranger, lane, placements[range->first].diagonals);
        slots[range->first] = (uint16_t)placements[range->first].code;
    }
    slice_staging(arranger, effort);
}

static bool advance_sparse(nq_arranger *arranger, nq_effort *effort) {
    nq_lanes *lanes = arranger->lanes;
    if (!nq_array_fit(&lanes->nodes, lanes->node_count + 1, sizeof(nq_tree_node), effort))
        return false;
    nq_tree_range *range = &arranger->ranges[arranger->depth];
    for (; range->first == range->end; range--)
        arranger->depth--;
    nq_placement *placements = arranger->lister->placements.items;
    size_t count = range->end - range->first;
    uint32_t diagonal = most_crowded_diagonal(placements, *range);
    size_t users = gather_users(placements + range->first, count, diagonal);
    if (users < count)
        users -= users % lanes_per_vector(arranger);
    nq_spend(effort, 3 * count + 1000);

    nq_tree_node *nodes = lanes->nodes.items;
    nodes[lanes->node_count++] = (nq_tree_node){users ? diagonal : 0, arranger->depth};
    if (users) {
        range[1] = (nq_tree_range){range->first, range->first + users, range->shared | diagonal};
        range->first += users;
        arranger->depth++;
    } else {
        add_leaf(arranger, range, effort);
    }
    return true;
}

// ---- Either ----

void nq_arranger_start(nq_arranger *arranger, const nq_kernel_code *kernel, nq_lister *lister,
                       unsigned n, nq_layout layout, nq_lanes *lanes) {
    arranger->kernel = kernel;
    arranger->lister = lister;
    arranger->lanes = lanes;
    arranger->begun = false;
    arranger->vectors_done = 0;
    lanes->layout = layout;
    lanes->list_count = lister->list_count;
    lanes->slice_count = 2 * n + 1; // only padding uses the one beyond the board's diagonals
    lanes->node_count = 0;
}

static bool begin(nq_arranger *arranger, nq_effort *effort) {
    nq_lanes *lanes = arranger->lanes;
    return nq_array_fit(&arranger->staging, lanes_per_vector(arranger), sizeof(nq_diagonals),
                        effort) &&
           nq_array_fit(&lanes->list_slots, lanes->list_count, sizeof(uint16_t), effort) &&
           (lanes->layout == NQ_DENSE ? begin_dense : begin_sparse)(arranger, effort) &&
           nq_array_fit(&lanes->slices, lanes->vector_count * lanes->slice_count,
                        arranger->kernel->width, effort);
}

bool nq_arranger_run(nq_arranger *arranger, nq_effort *effort) {
    if (!arranger->begun && !begin(arranger, effort))
        return false;
    arranger->begun = true;
    while (arranger->vectors_done < arranger->lanes->vector_count) {
        if (nq_exhausted(effort))
            return false;
        if (arranger->lanes->layout == NQ_DENSE)
            advance_dense(arranger, effort);
        else if (!advance_sparse(arranger, effort))
            return false;
    }
    return true;
}

void nq_arranger_free(nq_arranger *arranger) {
    nq_free(arranger->staging.items);
    nq_free(arranger->by_length.items);
}

void nq_lanes_free(nq_lanes *lanes) {
    nq_free(lanes->slices.items);
    nq_free(lanes->list_slots.items);
    nq_free(lanes->targets.items);
    nq_free(lanes->nodes.items);
}
