#include "count/lists/probes.h"

#include <string.h>

static unsigned list_lacks(const nq_lane_format *format, const nq_lister *lister, size_t list) {
    return format->by_shape ? nq_probe_lacks(lister->column_sets[list].lines[lister->colour],
                                             lister->squares.columns)
                            : 0;
}

// Sorted by what they lack and then by length, runs are skipped and end where the CPU expects.
static bool plan_runs(nq_probes *probes, const nq_lane_format *format, const nq_lister *lister,
                      nq_effort *effort) {
    const uint32_t *starts = probes->starts.items;
    size_t lists = lister->list_count;
    if (!nq_array_fit(&probes->runs, lists + starts[lists] / NQ_MAX_RUN, sizeof(nq_probe_run),
                      effort))
        return false;
    uint8_t by_length[NQ_MAX_TILE_SETS];
    nq_sort_by_length(starts, lists, by_length);
    nq_probe_run *run = probes->runs.items;
    for (unsigned lacks = 0; lacks <= (format->by_shape ? NQ_NEVER : 0); lacks++)
        for (size_t i = 0; i < lists; i++) {
            size_t list = by_length[i];
            uint32_t end = list_lacks(format, lister, list) == lacks ? starts[list + 1] : 0;
            for (uint32_t first = starts[list]; first < end; first += NQ_MAX_RUN)
                *run++ = (nq_probe_run){first, (uint8_t)nq_min(end - first, NQ_MAX_RUN),
                                        (uint8_t)(list + 1), (uint8_t)lacks};
        }
    probes->run_count = (size_t)(run - (nq_probe_run *)probes->runs.items);
    return true;
}

// The probes lie in the order of their runs, so that the CPU can fetch them ahead.
static bool fill_dense(nq_probes *probes, const nq_lane_format *format, const nq_lister *lister,
                       nq_effort *effort) {
    if (!plan_runs(probes, format, lister, effort) ||
        !nq_array_renew(&probes->items, nq_placement_count(lister), sizeof(nq_dense_probe), effort))
        return false;
    nq_dense_probe *dense = probes->items.items;
    // All four offsets are worked out at once, in the quarters of a word.
    uint64_t entry_size = format->pass * format->kernel->width / 8, pair_starts = 0;
    for (uint64_t pair = 1; pair < nq_row_pairs(&lister->squares); pair++)
        pair_starts |= pair * lister->squares.columns * lister->squares.columns << 16 * pair;
    nq_probe_run *runs = probes->runs.items;
    uint32_t filled = 0;
    for (nq_probe_run *run = runs; run < runs + probes->run_count; run++) {
        const nq_placement *placements =
            (const nq_placement *)lister->placements.items + run->first;
        for (size_t i = 0; i < run->count; i++) {
            uint64_t halves = (placements[i].code | placements[i].code << 16) & 0x0000ffff0000ffffU;
            uint64_t quarters = (halves | halves << 8) & 0x00ff00ff00ff00ffU;
            uint64_t offsets = (quarters + pair_starts) * entry_size;
            memcpy(&dense[filled + i], &offsets, sizeof offsets);
        }
        run->first = filled;
        filled += run->count;
    }
    return true;
}

// The high halves of codes begin at the fifth pair.
bool nq_selection_fit(nq_selection *selection, nq_array *storage, size_t count,
                      const nq_class_squares *squares, nq_effort *effort) {
    size_t capacity = count + NQ_FILTER_SLACK, arrays = nq_row_pairs(squares) > 4 ? 3 : 2;
    if (!nq_array_renew(storage, arrays * capacity, sizeof(uint32_t), effort))
        return false;
    uint32_t *keys = storage->items;
    *selection =
        (nq_selection){keys, {keys + capacity, arrays == 3 ? keys + 2 * capacity : NULL}, count};
    return true;
}

static bool fill_sparse(nq_probes *probes, const nq_lister *lister, nq_effort *effort) {
    if (!nq_selection_fit(&probes->all, &probes->items, nq_placement_count(lister),
                          &lister->squares, effort))
        return false;
    const nq_placement *placements = lister->placements.items;
    const uint32_t *starts = lister->starts.items;
    nq_selection all = probes->all;
    for (uint32_t list = 0; list < lister->list_count; list++)
        for (size_t i = starts[list], end = starts[list + 1]; i < end; i++) {
            all.keys[i] = (uint32_t)placements[i].diagonals << NQ_LIST_BITS | list;
            all.codes[0][i] = (uint32_t)placements[i].code;
        }
    for (size_t i = 0; all.codes[1] && i < all.count; i++)
        all.codes[1][i] = (uint32_t)(placements[i].code >> 32);
    return true;
}

bool nq_probes_fill(nq_probes *probes, const nq_lane_format *format, const nq_lister *lister,
                    nq_effort *effort) {
    size_t lists = lister->list_count;
    if (!nq_array_fit(&probes->starts, lists + 1, sizeof(uint32_t), effort))
        return false;
    memcpy(probes->starts.items, lister->starts.items, (lists + 1) * sizeof(uint32_t));
    probes->squares = lister->squares;
    probes->longest = lister->longest;
    nq_spend(effort, 3 * nq_placement_count(lister) + 40 * lists);
    return format->layout == NQ_DENSE ? fill_dense(probes, format, lister, effort)
                                      : fill_sparse(probes, lister, effort);
}

void nq_probes_free(nq_probes *probes) {
    nq_free(probes->starts.items);
    nq_free(probes->items.items);
    nq_free(probes->runs.items);
}
