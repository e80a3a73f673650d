#include "count/lists/lanes.h"

#include <string.h>

void nq_lanes_free(nq_lanes *lanes) {
    nq_free(lanes->slices.items);
    nq_free(lanes->passes.items);
    nq_free(lanes->slot_rows.items);
    nq_free(lanes->images.items);
    nq_free(lanes->nodes.items);
    nq_free(lanes->offsets.items);
}

// A lane that stays like this is padding: it uses every diagonal, so it survives nothing.
static void clear_staging(nq_arranger *arranger) {
    memset(arranger->staging.items, 0xff,
           nq_lanes_per_vector(&arranger->format) * sizeof(nq_diagonals));
}

void nq_finish_vector(nq_arranger *arranger, nq_effort *effort) {
    const nq_lane_format *format = &arranger->format;
    size_t offset = arranger->vectors_done++ * format->slice_count * format->kernel->width;
    format->kernel->slice(arranger->staging.items, format->slice_count,
                          (char *)arranger->lanes->slices.items + offset);
    clear_staging(arranger);
    nq_spend(effort, 6 * nq_lanes_per_vector(format));
}

void nq_arranger_start(nq_arranger *arranger, const nq_lane_format *format, nq_lister *lister,
                       nq_lanes *lanes) {
    arranger->format = *format;
    arranger->lister = lister;
    arranger->lanes = lanes;
    arranger->begun = false;
    arranger->vectors_done = arranger->steps_done = 0;
    lanes->longest = lister->longest;
}

static bool begin(nq_arranger *arranger, nq_effort *effort) {
    const nq_lane_format *format = &arranger->format;
    nq_lanes *lanes = arranger->lanes;
    if (!nq_array_fit(&arranger->staging, nq_lanes_per_vector(format), sizeof(nq_diagonals),
                      effort))
        return false;
    clear_staging(arranger);
    return (format->layout == NQ_DENSE ? nq_begin_strips : nq_begin_tree)(arranger, effort) &&
           nq_array_renew(&lanes->slices, lanes->vector_count * format->slice_count,
                          format->kernel->width, effort);
}

bool nq_arranger_run(nq_arranger *arranger, nq_effort *effort) {
    if (!arranger->begun && !begin(arranger, effort))
        return false;
    arranger->begun = true;
    bool dense = arranger->format.layout == NQ_DENSE;
    for (; arranger->vectors_done < arranger->lanes->vector_count; arranger->steps_done++)
        if (nq_exhausted(effort) || !(dense ? nq_add_pass : nq_add_tree_node)(arranger, effort))
            return false;
    return true;
}

void nq_arranger_free(nq_arranger *arranger) {
    nq_free(arranger->staging.items);
    nq_free(arranger->slot_lists.items);
    nq_free(arranger->strips.items);
}
