#include "count/match/matcher.h"

enum {
    TABLE_BYTES = 28 << 10, // what a pass may take of the first-level cache
    RUNS_PER_CALL = 512,
};

static size_t table_entries(size_t rows, size_t columns) {
    return nq_max(1, rows / 2 * columns * columns + rows % 2 * columns);
}

unsigned nq_dense_pass_size(const nq_kernel_code *kernel, unsigned rows, unsigned columns) {
    unsigned pass = NQ_MAX_PASS;
    while (pass > 1 && pass * table_entries(rows, columns) * kernel->width > TABLE_BYTES)
        pass /= 2;
    return pass;
}

// Charges for work on vectors as if they had 32 bytes, so that estimates suit every kernel.
static void spend_on_vectors(const nq_matcher *matcher, size_t ticks, nq_effort *effort) {
    nq_spend(effort, ticks * matcher->table.vectors * matcher->format.kernel->width / 32);
}

static void tabulate(nq_matcher *matcher, nq_effort *effort) {
    const nq_lane_format *format = &matcher->format;
    const nq_class_squares *squares = &matcher->probes->squares;
    const char *slices = matcher->lanes->slices.items;
    size_t offset = matcher->vector * format->slice_count * format->kernel->width;
    format->kernel->tabulate(squares, slices + offset, format->slice_count, &matcher->table);
    spend_on_vectors(matcher, NQ_ENTRY_TICKS * table_entries(squares->rows, squares->columns),
                     effort);
}

// ---- Dense: every probe meets every vector ----

// Which runs count is too random to branch on in the kernel.
static void select_runs(nq_matcher *matcher, unsigned needs, nq_effort *effort) {
    const nq_probe_run *all = matcher->probes->runs.items;
    nq_probe_run *selected = matcher->runs.items;
    size_t count = 0, total = matcher->probes->run_count, last_row = matcher->list_count;
    for (size_t i = 0; i < total; i++) {
        selected[count] = all[i];
        count += (all[i].row <= last_row) & !(all[i].lacks & needs);
    }
    selected[count] = (nq_probe_run){0};
    matcher->run_count = count;
    matcher->needs = needs;
    nq_spend(effort, 3 * total);
}

static void advance_dense(nq_matcher *matcher, nq_effort *effort) {
    const nq_dense_pass *pass = (const nq_dense_pass *)matcher->lanes->passes.items + matcher->step;
    matcher->table.vectors = pass->vectors;
    if (matcher->position == 0) {
        if (matcher->step == 0 || pass->needs != matcher->needs)
            select_runs(matcher, pass->needs, effort);
        tabulate(matcher, effort);
    }
    size_t count = nq_min(matcher->run_count - matcher->position, RUNS_PER_CALL);
    nq_dense_probes some = {matcher->probes->items.items,
                            (const nq_probe_run *)matcher->runs.items + matcher->position, count};
    size_t tested = matcher->format.kernel->count_runs(&matcher->table, pass, &some, matcher->tile);
    spend_on_vectors(matcher, tested * NQ_DENSE_TEST_TICKS + count * NQ_RUN_TICKS, effort);
    matcher->position += count;
    if (matcher->position == matcher->run_count) {
        matcher->position = 0;
        matcher->vector += pass->vectors;
        matcher->step++;
    }
}

// ---- Sparse: a probe meets only the vectors whose shared diagonals it avoids ----

static bool follow_branch(nq_matcher *matcher, nq_tree_node branch, nq_effort *effort) {
    const nq_selection *from = &matcher->selections[branch.depth];
    nq_selection *to = &matcher->selections[branch.depth + 1];
    if (!nq_selection_fit(to, &matcher->selected[branch.depth + 1], from->count,
                          &matcher->probes->squares, effort))
        return false;
    for (size_t half = 0; half < 2 && from->codes[half]; half++) {
        to->count = matcher->format.kernel->keep_avoiding(
            from->keys, from->codes[half], from->count, branch.diagonal << NQ_LIST_BITS, to->keys,
            to->codes[half]);
        nq_spend(effort, from->count * 3 / 4 + 40);
    }
    matcher->step++;
    return true;
}

static void prefetch(const nq_array *array, size_t index, size_t bytes) {
    for (size_t i = index * bytes; i < nq_min((index + 1) * bytes, array->bytes); i += 64)
        __builtin_prefetch((const char *)array->items + i, 0, 2);
}

// A batch's lanes outgrow the cache, and a leaf reads its own in no order that the CPU can guess.
static void prefetch_next_leaf(const nq_matcher *matcher) {
    size_t width = matcher->format.kernel->width;
    prefetch(&matcher->lanes->slices, matcher->vector + 1, matcher->format.slice_count * width);
    prefetch(&matcher->lanes->offsets, matcher->vector + 1, 8 * width * sizeof(uint32_t));
}

static void visit_leaf(nq_matcher *matcher, const nq_selection *selection, nq_effort *effort) {
    const nq_kernel_code *kernel = matcher->format.kernel;
    size_t first = matcher->position;
    if (first == 0) {
        tabulate(matcher, effort);
        prefetch_next_leaf(matcher);
    }
    nq_selection some = {
        .keys = selection->keys + first,
        .codes = {selection->codes[0] + first,
                  selection->codes[1] ? selection->codes[1] + first : NULL},
        .count = nq_min(selection->count - first, NQ_MAX_TESTED),
    };
    const uint32_t *offsets = matcher->lanes->offsets.items;
    size_t survivors = 0;
    matcher->sum +=
        kernel->sum_survivors(&matcher->table, &some, offsets + matcher->vector * kernel->width * 8,
                              matcher->tile, &survivors);
    spend_on_vectors(matcher, NQ_SPARSE_TEST_TICKS * some.count + 100, effort);
    nq_spend(effort, NQ_SURVIVOR_TICKS * survivors);
    matcher->position += some.count;
    if (matcher->position == selection->count) {
        matcher->position = 0;
        matcher->vector++;
        matcher->step++;
    }
}

static bool advance_sparse(nq_matcher *matcher, nq_effort *effort) {
    nq_tree_node node = ((const nq_tree_node *)matcher->lanes->nodes.items)[matcher->step];
    if (node.diagonal)
        return follow_branch(matcher, node, effort);
    visit_leaf(matcher, &matcher->selections[node.depth], effort);
    return true;
}

// ---- Either ----

bool nq_matcher_start(nq_matcher *matcher, const nq_lane_format *format, const nq_lanes *lanes,
                      const nq_probes *probes, unsigned list_count, nq_tile tile,
                      nq_effort *effort) {
    const nq_class_squares *squares = &probes->squares;
    if (!nq_array_fit(&matcher->entries, table_entries(squares->rows, squares->columns),
                      (size_t)format->pass * format->kernel->width, effort) ||
        !nq_array_fit(&matcher->runs, probes->run_count + 1, sizeof(nq_probe_run), effort))
        return false;
    matcher->format = *format;
    matcher->lanes = lanes;
    matcher->probes = probes;
    matcher->list_count = list_count;
    matcher->tile = tile;
    matcher->table = (nq_table){matcher->entries.items, nq_row_pairs(squares),
                                squares->columns * squares->columns, 1, format->pass};
    matcher->vector = matcher->position = matcher->step = 0;
    matcher->sum = 0;
    matcher->selections[0] = probes->all;
    matcher->selections[0].count = nq_probes_in(probes, list_count);
    nq_spend(effort, 200);
    return true;
}

bool nq_matcher_run(nq_matcher *matcher, nq_effort *effort) {
    while (matcher->vector < matcher->lanes->vector_count) {
        if (nq_exhausted(effort))
            return false;
        if (matcher->format.layout == NQ_DENSE)
            advance_dense(matcher, effort);
        else if (!advance_sparse(matcher, effort))
            return false;
    }
    return true;
}

void nq_matcher_free(nq_matcher *matcher) {
    nq_free(matcher->entries.items);
    nq_free(matcher->runs.items);
    for (size_t depth = 0; depth <= NQ_TREE_DIAGONALS; depth++)
        nq_free(matcher->selected[depth].items);
}
