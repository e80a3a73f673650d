#include "count/match.h"

#include <string.h>

enum {
    TABLE_BYTES = 28 << 10, // what a pass may take of the first-level cache
    RUNS_PER_CALL = 512,
};

static bool fill_selection(nq_probes *probes, const nq_lister *lister, nq_effort *effort) {
    size_t count = nq_placement_count(lister);
    if (!nq_array_fit(&probes->numbers, count + NQ_FILTER_SLACK, sizeof(uint32_t), effort) ||
        !nq_array_fit(&probes->central, count + NQ_FILTER_SLACK, sizeof(uint32_t), effort))
        return false;
    const nq_placement *placements = lister->placements.items;
    uint32_t *numbers = probes->numbers.items, *central = probes->central.items;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = (uint32_t)i;
        central[i] = (uint32_t)placements[i].diagonals;
    }
    return true;
}

bool nq_probes_fill(nq_probes *probes, const nq_lister *lister, nq_layout layout,
                    nq_effort *effort) {
    size_t lists = lister->list_count, count = nq_placement_count(lister);
    if (!nq_array_fit(&probes->codes, count, sizeof(uint64_t), effort) ||
        !nq_array_fit(&probes->starts, lists + 1, sizeof(uint32_t), effort) ||
        !nq_array_fit(&probes->by_length, lists, sizeof(uint16_t), effort))
        return false;
    probes->squares = lister->squares;
    probes->list_count = lister->list_count;
    const uint32_t *starts =
        memcpy(probes->starts.items, lister->starts.items, (lists + 1) * sizeof(uint32_t));
    const nq_placement *placements = lister->placements.items;
    uint64_t *codes = probes->codes.items;
    for (uint64_t list = 0; list < lists; list++)
        for (size_t i = starts[list], end = starts[list + 1]; i < end; i++)
            codes[i] = placements[i].code | list << NQ_PROBE_LIST_SHIFT;
    nq_spend(effort, 2 * count + 30 * lists);
    if (layout == NQ_SPARSE)
        return fill_selection(probes, lister, effort);
    nq_sort_by_length(lister, probes->by_length.items);
    return true;
}

void nq_probes_free(nq_probes *probes) {
    nq_free(probes->codes.items);
    nq_free(probes->starts.items);
    nq_free(probes->by_length.items);
    nq_free(probes->numbers.items);
    nq_free(probes->central.items);
}

static size_t table_entries(const nq_class_squares *squares) {
    size_t columns = squares->columns;
    return nq_max(1, squares->rows / 2 * columns * columns + squares->rows % 2 * columns);
}

// Charges for work on vectors as if they had 32 bytes, so that estimates suit every kernel.
static void spend_on_vectors(const nq_matcher *matcher, size_t ticks, nq_effort *effort) {
    nq_spend(effort, ticks * matcher->table.vectors * matcher->kernel->width / 32);
}

static void tabulate(nq_matcher *matcher, unsigned vectors, nq_effort *effort) {
    const nq_lanes *lanes = matcher->lanes;
    const char *slices = lanes->slices.items;
    size_t offset = matcher->vector * lanes->slice_count * matcher->kernel->width;
    matcher->table.vectors = vectors;
    matcher->kernel->tabulate(&matcher->probes->squares, slices + offset, lanes->slice_count,
                              &matcher->table);
    spend_on_vectors(matcher, 2 * table_entries(&matcher->probes->squares), effort);
}

// ---- Dense: every probe meets every vector ----

// Taking the lists in order of length lets the CPU predict where each run ends.
static bool plan_runs(nq_matcher *matcher, size_t list_count, nq_effort *effort) {
    const nq_probes *probes = matcher->probes;
    const uint32_t *starts = probes->starts.items, *rows = matcher->rows.items;
    const uint16_t *by_length = probes->by_length.items;
    if (!nq_array_fit(&matcher->runs, list_count + starts[list_count] / NQ_MAX_RUN,
                      sizeof(nq_run_of_probes), effort))
        return false;
    nq_run_of_probes *runs = matcher->runs.items;
    size_t count = 0;
    for (size_t i = 0; i < probes->list_count; i++) {
        size_t list = by_length[i];
        if (list >= list_count)
            continue;
        for (uint32_t first = starts[list], end = starts[list + 1]; first < end;
             first += NQ_MAX_RUN)
            runs[count++] =
                (nq_run_of_probes){first, (uint32_t)nq_min(end - first, NQ_MAX_RUN), rows[list]};
    }
    matcher->run_count = count;
    return true;
}

static unsigned vectors_in_pass(const nq_matcher *matcher) {
    size_t bytes = table_entries(&matcher->probes->squares) * matcher->kernel->width;
    unsigned vectors = NQ_MAX_PASS;
    while (vectors > 1 && (vectors > matcher->lanes->vector_count - matcher->vector ||
                           vectors * bytes > TABLE_BYTES))
        vectors /= 2;
    return vectors;
}

static void advance_dense(nq_matcher *matcher, nq_effort *effort) {
    if (matcher->position == 0)
        tabulate(matcher, vectors_in_pass(matcher), effort);
    const nq_run_of_probes *runs = matcher->runs.items;
    const uint16_t *strips = matcher->lanes->targets.items;
    size_t count = nq_min(matcher->run_count - matcher->position, RUNS_PER_CALL);
    matcher->kernel->count_runs(&matcher->table, matcher->probes->codes.items,
                                runs + matcher->position, count,
                                strips + matcher->vector * NQ_STRIPS, matcher->tile);
    size_t probes = matcher->selections[0].count * count / nq_max(matcher->run_count, 1);
    spend_on_vectors(matcher, probes * 5 / 2 + 6 * count, effort);
    matcher->position += count;
    if (matcher->position == matcher->run_count) {
        matcher->position = 0;
        matcher->vector += matcher->table.vectors;
    }
}

// ---- Sparse: a probe meets only the vectors whose shared diagonals it avoids ----

static bool follow_branch(nq_matcher *matcher, nq_tree_node branch, nq_effort *effort) {
    nq_selection from = matcher->selections[branch.depth];
    nq_selection *to = &matcher->selections[branch.depth + 1];
    nq_array *storage = &matcher->selected[branch.depth + 1];
    size_t capacity = from.count + NQ_FILTER_SLACK;
    if (!nq_array_fit(storage, 2 * capacity, sizeof(uint32_t), effort))
        return false;
    to->numbers = storage->items;
    to->central = to->numbers + capacity;
    to->count = matcher->kernel->keep_avoiding(from, branch.diagonal, *to);
    nq_spend(effort, from.count / 2 + 40);
    matcher->node++;
    return true;
}

static void visit_leaf(nq_matcher *matcher, nq_selection selection, nq_effort *effort) {
    if (matcher->position == 0)
        tabulate(matcher, 1, effort);
    const uint16_t *slots = matcher->lanes->targets.items;
    size_t count = nq_min(selection.count - matcher->position, NQ_MAX_BATCH);
    size_t survivors = matcher->kernel->count_survivors(
        &matcher->table, matcher->probes->codes.items, selection.numbers + matcher->position, count,
        matcher->rows.items, slots + matcher->vector * matcher->kernel->width * 8, matcher->tile);
    spend_on_vectors(matcher, 4 * count + 40, effort);
    nq_spend(effort, 7 * survivors);
    matcher->survivors += survivors;
    matcher->position += count;
    if (matcher->position == selection.count) {
        matcher->position = 0;
        matcher->vector++;
        matcher->node++;
    }
}

static bool advance_sparse(nq_matcher *matcher, nq_effort *effort) {
    nq_tree_node node = ((const nq_tree_node *)matcher->lanes->nodes.items)[matcher->node];
    if (node.diagonal)
        return follow_branch(matcher, node, effort);
    visit_leaf(matcher, matcher->selections[node.depth], effort);
    // No count has wrapped while their total fits. Real totals are far smaller, but not by proof.
    if (matcher->survivors > UINT32_MAX)
        effort->status = NQ_INTERNAL;
    return effort->status == NQ_OK;
}

// ---- Either ----

bool nq_matcher_start(nq_matcher *matcher, const nq_kernel_code *kernel, const nq_lanes *lanes,
                      const nq_probes *probes, size_t list_count, const uint16_t *list_rows,
                      const nq_tile *tile, nq_effort *effort) {
    const nq_class_squares *squares = &probes->squares;
    size_t table_bytes = table_entries(squares) * kernel->width;
    if (!nq_array_fit(&matcher->rows, list_count, sizeof(uint32_t), effort) ||
        !nq_array_fit(&matcher->entries, lanes->layout == NQ_DENSE ? NQ_MAX_PASS : 1, table_bytes,
                      effort))
        return false;
    uint32_t *rows = matcher->rows.items;
    for (size_t list = 0; list < list_count; list++)
        rows[list] = (uint32_t)(list_rows[list] * tile->stride);
    matcher->kernel = kernel;
    matcher->lanes = lanes;
    matcher->probes = probes;
    matcher->tile = tile->counts;
    matcher->table = (nq_table){
        .entries = matcher->entries.items,
        .row_pairs = squares->rows ? (squares->rows + 1) / 2 : 1,
        .entries_per_pair = squares->columns * squares->columns,
    };
    matcher->vector = matcher->position = matcher->node = matcher->survivors = 0;
    const uint32_t *starts = probes->starts.items;
    matcher->selections[0] =
        (nq_selection){probes->numbers.items, probes->central.items, starts[list_count]};
    nq_spend(effort, 8 * list_count + 100);
    return lanes->layout == NQ_SPARSE || plan_runs(matcher, list_count, effort);
}

bool nq_matcher_run(nq_matcher *matcher, nq_effort *effort) {
    while (matcher->vector < matcher->lanes->vector_count) {
        if (nq_exhausted(effort))
            return false;
        if (matcher->lanes->layout == NQ_DENSE)
            advance_dense(matcher, effort);
        else if (!advance_sparse(matcher, effort))
            return false;
    }
    return true;
}

void nq_matcher_free(nq_matcher *matcher) {
    nq_free(matcher->rows.items);
    nq_free(matcher->entries.items);
    nq_free(matcher->runs.items);
    for (size_t depth = 0; depth <= NQ_MAX_TREE_DEPTH; depth++)
        nq_free(matcher->selected[depth].items);
}
