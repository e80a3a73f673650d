// The class on a colour's odd rows, in the form that its lanes' layout asks for.
// List i has row i + 1 of the tile. Row 0 stays zero, and stands for padding.
#pragma once

#include "count/lists/lanes.h"

typedef struct {
    nq_class_squares squares;
    size_t longest; // of the lists
    nq_array starts, items;
    nq_array runs; // dense
    size_t run_count;
    nq_selection all; // sparse
} nq_probes;

// Takes the placements of a finished lister. False only on failure.
bool nq_probes_fill(nq_probes *probes, const nq_lane_format *format, const nq_lister *lister,
                    nq_effort *effort);
void nq_probes_free(nq_probes *probes);

static inline size_t nq_probes_in(const nq_probes *probes, size_t lists) {
    return ((const uint32_t *)probes->starts.items)[lists];
}

// The look-ups for one probe.
static inline unsigned nq_row_pairs(const nq_class_squares *squares) {
    return squares->rows ? (squares->rows + 1) / 2 : 1;
}

// Makes room in `storage` for a selection of `count` such probes. False only on failure.
bool nq_selection_fit(nq_selection *selection, nq_array *storage, size_t count,
                      const nq_class_squares *squares, nq_effort *effort);
