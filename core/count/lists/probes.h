// The class on a colour's odd rows, for one y, in the form that the kernels take.
#pragma once

#include "count/lists/placements.h"

typedef struct {
    nq_class_squares squares;
    size_t longest; // of the lists
    nq_array starts, storage;
    nq_selection all;
} nq_probes;

// Takes the placements of a finished lister. False only on failure.
bool nq_probes_fill(nq_probes *probes, const nq_colour_format *format, const nq_lister *lister,
                    nq_effort *effort);
void nq_probes_free(nq_probes *probes);

static inline size_t nq_probes_in(const nq_probes *probes, size_t lists) {
    return ((const uint32_t *)probes->starts.items)[lists];
}

// Makes room in `storage` for a selection of `count` probes. False only on failure.
bool nq_selection_fit(nq_selection *selection, nq_array *storage, size_t count, unsigned code_words,
                      nq_effort *effort);
