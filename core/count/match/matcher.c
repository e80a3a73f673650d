#include "count/match/matcher.h"

#include "count/match/charges.h"

enum { STARTS_PER_DEPTH = NQ_MAX_TILE_SETS + 1, CACHE_LINE = 64 };

static bool follow_branch(nq_matcher *matcher, nq_tree_node node, nq_effort *effort) {
    const nq_colour_format *format = matcher->format;
    const nq_selection *from = &matcher->selections[node.depth];
    nq_selection *to = &matcher->selections[node.depth + 1];
    if (!nq_selection_fit(to, &matcher->selected[node.depth + 1], from->count, format->code_words,
                          effort))
        return false;
    to->starts = from->starts + STARTS_PER_DEPTH;
    format->kernel->select(from, node.branch, to, matcher->scratch.items);
    nq_spend(effort,
             (size_t)nq_branch_ticks(format->code_words, (double)from->count, (double)from->lists));
    return true;
}

// A batch's lanes outgrow the cache, and a leaf is read in no order that the CPU can guess.
static void prefetch_leaf(const nq_array *leaves, size_t first, size_t bytes) {
    for (size_t i = first, end = nq_min(first + bytes, leaves->bytes); i < end; i += CACHE_LINE)
        __builtin_prefetch((const char *)leaves->items + i, 0, 2);
}

static void visit_leaf(nq_matcher *matcher, nq_tree_node node, nq_effort *effort) {
    const nq_colour_format *format = matcher->format;
    const nq_selection *probes = &matcher->selections[node.depth];
    const char *slices = (const char *)matcher->lanes->leaves.items + matcher->leaf;
    const void *offsets = slices + (size_t)format->slice_count * node.width;
    size_t bytes = nq_leaf_bytes(format, node.width), survivors = 0;
    matcher->leaf += bytes;
    if (probes->count == 0)
        return;
    nq_table *table = &matcher->table;
    table->width = node.width;
    format->kernel->tabulate(matcher->squares, slices, format->slice_count, table);
    prefetch_leaf(&matcher->lanes->leaves, matcher->leaf, bytes);
    if (format->layout == NQ_SPARSE)
        survivors = format->kernel->sum_survivors(table, probes, offsets, matcher->tile,
                                                  &matcher->sum, matcher->scratch.items);
    else
        format->kernel->count_survivors(table, probes, offsets, matcher->tile);
    double ticks =
        nq_leaf_ticks(matcher->squares->rows, matcher->squares->columns, matcher->squares->triples,
                      (double)probes->count, (double)probes->lists);
    nq_spend(effort, (size_t)(ticks * node.width / NQ_LEAF_BYTES) + NQ_SURVIVOR_TICKS * survivors);
}

bool nq_matcher_start(nq_matcher *matcher, const nq_colour_format *format, const nq_lanes *lanes,
                      const nq_probes *probes, unsigned list_count, nq_tile tile,
                      nq_effort *effort) {
    const nq_class_squares *squares = &probes->squares;
    size_t count = nq_probes_in(probes, list_count);
    size_t entries = nq_table_entries(squares->rows, squares->columns, squares->triples);
    size_t scratch = (count + NQ_SELECTION_SLACK) * sizeof(uint16_t);
    if (format->layout == NQ_SPARSE)
        scratch = nq_max(scratch, (size_t)NQ_SPARSE_SCRATCH_VECTORS * format->kernel->vector_bytes);
    if (!nq_array_fit(&matcher->entries, entries, NQ_LEAF_BYTES, effort) ||
        !nq_array_fit(&matcher->starts, NQ_MAX_DEPTH + 1, STARTS_PER_DEPTH * sizeof(uint32_t),
                      effort) ||
        !nq_array_renew(&matcher->scratch, scratch, 1, effort))
        return false;
    matcher->format = format;
    matcher->lanes = lanes;
    matcher->squares = squares;
    matcher->tile = tile;
    matcher->node = matcher->leaf = 0;
    matcher->sum = 0;
    matcher->table = (nq_table){
        .entries = matcher->entries.items,
        .groups = nq_group_count(squares->rows, squares->triples),
        .entries_per_pair = squares->columns * squares->columns,
        .stride = format->leaf_lanes / 8,
    };
    nq_selection *root = &matcher->selections[0];
    *root = probes->all;
    root->count = count;
    root->starts = matcher->starts.items;
    root->lists = format->layout == NQ_DENSE ? nq_round_up(list_count, NQ_TILE_ALIGNMENT) : 0;
    for (size_t list = 0; list <= root->lists; list++)
        root->starts[list] = (uint32_t)nq_probes_in(probes, nq_min(list, list_count));
    nq_spend(effort, NQ_CALL_TICKS + root->lists);
    return true;
}

bool nq_matcher_run(nq_matcher *matcher, nq_effort *effort) {
    for (; matcher->node < matcher->lanes->node_count; matcher->node++) {
        if (nq_exhausted(effort))
            return false;
        nq_tree_node node = ((const nq_tree_node *)matcher->lanes->nodes.items)[matcher->node];
        if (node.width)
            visit_leaf(matcher, node, effort);
        else if (!follow_branch(matcher, node, effort))
            return false;
    }
    return true;
}

void nq_matcher_free(nq_matcher *matcher) {
    nq_free(matcher->entries.items);
    nq_free(matcher->starts.items);
    nq_free(matcher->scratch.items);
    for (size_t depth = 0; depth <= NQ_MAX_DEPTH; depth++)
        nq_free(matcher->selected[depth].items);
}
