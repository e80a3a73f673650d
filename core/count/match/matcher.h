// Matches a colour's two classes, to find the pairs that share no diagonal. It takes the probes
// down the lanes' tree. At a leaf, a dense colour counts the survivors into its tile. A sparse one
// sums what each is worth, from the other colour's weighed tile.
#pragma once

#include "count/lists/lanes.h"
#include "count/lists/probes.h"

typedef struct {
    const nq_colour_format *format;
    const nq_lanes *lanes;
    const nq_class_squares *squares; // of the probes
    nq_tile tile;
    size_t node, leaf; // the next one's number, and the next one's offset
    nq_wide sum;       // sparse

    nq_table table;
    // By depth: the probes that get that far.
    nq_selection selections[NQ_MAX_DEPTH + 1];
    nq_array selected[NQ_MAX_DEPTH + 1];
    nq_array entries, starts, scratch;
} nq_matcher;

// Prepares to match the first `list_count` lists of the probes. False only on failure.
bool nq_matcher_start(nq_matcher *matcher, const nq_colour_format *format, const nq_lanes *lanes,
                      const nq_probes *probes, unsigned list_count, nq_tile tile,
                      nq_effort *effort);
bool nq_matcher_run(nq_matcher *matcher, nq_effort *effort);
void nq_matcher_free(nq_matcher *matcher);
