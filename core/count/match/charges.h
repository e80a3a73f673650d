// What matching is charged, in ticks. The matcher charges it, and the estimates predict it.
#pragma once

#include "count/kernels/row_groups.h"

enum { NQ_CALL_TICKS = 100, NQ_SURVIVOR_TICKS = 11 };

// Below, `lists` is 0 for a sparse tree.

static inline double nq_branch_ticks(unsigned code_words, double probes, double lists) {
    const double per_probe = 0.4 + 0.4 * code_words, per_list = 3;
    return NQ_CALL_TICKS + per_probe * probes + per_list * lists;
}

// For a leaf of NQ_LEAF_LANES, apart from a sparse one's survivors.
static inline double nq_leaf_ticks(unsigned rows, unsigned columns, unsigned triples, double probes,
                                   double lists) {
    const double per_entry = 3.5, per_probe = lists > 0 ? 0.5 + rows - triples : 1 + 1.3 * rows,
                 per_list = 40;
    return NQ_CALL_TICKS + per_entry * (double)nq_table_entries(rows, columns, triples) +
           per_probe * probes + per_list * lists;
}
