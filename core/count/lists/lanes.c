#include "count/lists/lanes.h"

#include "count/lists/shapes.h"

#include <assert.h>

enum { LABEL_TICKS = 3, SLICING_TICKS = 6 }; // for each lane

void nq_lanes_free(nq_lanes *lanes) {
    nq_free(lanes->nodes.items);
    nq_free(lanes->leaves.items);
}

// A lane needs no columns, so its code makes way for its key and its offset in the tile. A dense
// list has a row of its own tile, and a sparse one a cell in each row of the other colour's.
void nq_label_lanes(const nq_colour_format *format, nq_lister *lister, unsigned x,
                    nq_effort *effort) {
    nq_placement *placements = lister->placements.items;
    const uint32_t *starts = (const uint32_t *)lister->starts.items + lister->first_list;
    uint32_t list_stride = format->layout == NQ_DENSE ? format->row_stride : 1;
    uint32_t lists = lister->list_count - lister->first_list;
    for (uint32_t list = 0; list < lists; list++) {
        nq_line_set columns = lister->column_sets[list].lines[format->colour];
        unsigned needs = format->by_shape ? nq_lane_needs(columns, lister->squares.columns) : 0;
        uint64_t offset = x * format->x_stride + list * list_stride;
        assert(format->layout == NQ_DENSE || offset <= UINT16_MAX);
        for (size_t i = starts[list], end = starts[list + 1]; i < end; i++)
            placements[i].code = offset << 32 | nq_key(placements[i], needs);
    }
    nq_spend(effort, (size_t)LABEL_TICKS * (starts[lists] - starts[0]));
}

bool nq_arranger_start(nq_arranger *arranger, const nq_colour_format *format, nq_lister *lister,
                       nq_lanes *lanes, nq_effort *effort) {
    size_t count = nq_placement_count(lister);
    arranger->format = format;
    arranger->lanes = lanes;
    arranger->leaf_bytes = lanes->node_count = 0;
    lanes->longest = lister->longest;
    return nq_tree_start(&arranger->tree, format, lister->placements.items, count, effort) &&
           nq_array_renew(&lanes->leaves, nq_expected_leaves(format, count),
                          nq_leaf_bytes(format, format->leaf_lanes / 8), effort);
}

// The kernel adds neighbouring slots to the tile at nearly the same time, and two from one list
// would wait for each other. An odd step shuffles them; this one puts like slots far apart.
enum { SLOT_STEP = 25 };

static void write_leaf(const nq_colour_format *format, const nq_placement *lanes, size_t count,
                       size_t width, char *leaf) {
    _Alignas(NQ_LEAF_BYTES) nq_diagonals diagonals[NQ_LEAF_LANES];
    void *offsets = leaf + format->slice_count * width;
    bool dense = format->layout == NQ_DENSE;
    size_t slot_lanes = format->kernel->slot_lanes;
    for (size_t slot = 0, slots = 8 * width / slot_lanes; slot < slots; slot++) {
        size_t first = (dense ? slot * SLOT_STEP & (slots - 1) : slot) * slot_lanes;
        for (size_t i = 0, at = slot * slot_lanes; i < slot_lanes; i++, at++) {
            nq_placement lane = first + i < count ? lanes[first + i] : NQ_PADDING;
            diagonals[at % 64 * (width / 8) + at / 64] = lane.diagonals;
            if (dense)
                ((uint32_t *)offsets)[slot] = nq_lane_offset(lane);
            else
                ((uint16_t *)offsets)[at] = (uint16_t)nq_lane_offset(lane);
        }
    }
    format->kernel->slice(diagonals, width, format->slice_count, leaf);
}

static bool add_node(nq_arranger *arranger, const nq_built_node *built, nq_effort *effort) {
    nq_lanes *lanes = arranger->lanes;
    size_t first = arranger->leaf_bytes, width = built->node.width;
    arranger->leaf_bytes += nq_leaf_bytes(arranger->format, width);
    if (!nq_array_fit(&lanes->nodes, lanes->node_count + 1, sizeof(nq_tree_node), effort) ||
        !nq_array_fit(&lanes->leaves, arranger->leaf_bytes, 1, effort))
        return false;
    nq_tree_node *nodes = lanes->nodes.items, node = built->node;
    if (width == 0) { // a branch is the last on its path until another is found below it
        node.branch.last = true;
        arranger->branches[node.depth] = lanes->node_count;
        if (node.depth)
            nodes[arranger->branches[node.depth - 1]].branch.last = false;
    }
    nodes[lanes->node_count++] = node;
    if (width)
        write_leaf(arranger->format, built->lanes, built->lane_count, width,
                   (char *)lanes->leaves.items + first);
    nq_spend(effort, 8 * width * SLICING_TICKS);
    return true;
}

bool nq_arranger_run(nq_arranger *arranger, nq_effort *effort) {
    for (nq_built_node built; !nq_tree_finished(&arranger->tree);)
        if (nq_exhausted(effort) || !nq_build_node(&arranger->tree, &built, effort) ||
            !add_node(arranger, &built, effort))
            return false;
    return true;
}

void nq_arranger_free(nq_arranger *arranger) {
    nq_free(arranger->tree.users.items);
}
