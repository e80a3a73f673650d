// Matches a colour's two classes: counts into a tile the pairs that share no diagonal.
#pragma once

#include "count/lanes.h"

// The class on a colour's odd rows.
typedef struct {
    nq_class_squares squares;
    unsigned list_count;
    nq_array codes, starts;
    nq_array by_length;        // for dense lanes: the lists, longest first
    nq_array numbers, central; // for sparse lanes: the selection of all probes
} nq_probes;

// Takes the placements of a finished lister. False only on failure.
bool nq_probes_fill(nq_probes *probes, const nq_lister *lister, nq_layout layout,
                    nq_effort *effort);
void nq_probes_free(nq_probes *probes);

typedef struct {
    const nq_kernel_code *kernel;
    const nq_lanes *lanes;
    const nq_probes *probes;
    uint32_t *tile;
    nq_array rows; // each list's offset in the tile
    nq_array entries;
    nq_table table;
    size_t vector;   // the first that the table is for
    size_t position; // among the runs, or the leaf's probes

    nq_array runs; // dense
    size_t run_count;

    size_t node; // sparse
    uint64_t survivors;
    nq_selection selections[NQ_MAX_TREE_DEPTH + 1]; // by depth: the probes that get that far
    nq_array selected[NQ_MAX_TREE_DEPTH + 1];
} nq_matcher;

// Prepares to match the first `list_count` lists of the probes. List i is added to row
// `list_rows[i]` of the tile. False only on failure.
bool nq_matcher_start(nq_matcher *matcher, const nq_kernel_code *kernel, const nq_lanes *lanes,
                      const nq_probes *probes, size_t list_count, const uint16_t *list_rows,
                      const nq_tile *tile, nq_effort *effort);
bool nq_matcher_run(nq_matcher *matcher, nq_effort *effort);
void nq_matcher_free(nq_matcher *matcher);
