// Matches a colour's two classes, to find the pairs that share no diagonal. A dense colour counts
// them into its tile. A sparse one sums what each is worth, from the other colour's weighed tile.
#pragma once

#include "count/lists/probes.h"
#include "wide_count.h"

// What the main operations are charged, for a vector of 32 bytes.
enum {
    NQ_ENTRY_TICKS = 3,
    NQ_DENSE_TEST_TICKS = 3,
    NQ_RUN_TICKS = 8,
    NQ_SPARSE_TEST_TICKS = 5,
    NQ_SURVIVOR_TICKS = 7,
};

// The vectors that can share a table, for probes of a class with these rows and columns.
unsigned nq_dense_pass_size(const nq_kernel_code *kernel, unsigned rows, unsigned columns);

typedef struct {
    nq_lane_format format;
    const nq_lanes *lanes;
    const nq_probes *probes;
    unsigned list_count;
    nq_tile tile;
    nq_array entries;
    nq_table table;
    size_t vector;   // the first that the table is for
    size_t step;     // the pass, or the node
    size_t position; // among the runs, or the leaf's probes

    nq_array runs; // dense: those that count for lanes with these needs
    size_t run_count;
    unsigned needs;

    nq_wide sum;                                    // sparse, like the rest
    nq_selection selections[NQ_TREE_DIAGONALS + 1]; // by depth: the probes that get that far
    nq_array selected[NQ_TREE_DIAGONALS + 1];
} nq_matcher;

// Prepares to match the first `list_count` lists of the probes. False only on failure.
bool nq_matcher_start(nq_matcher *matcher, const nq_lane_format *format, const nq_lanes *lanes,
                      const nq_probes *probes, unsigned list_count, nq_tile tile,
                      nq_effort *effort);
bool nq_matcher_run(nq_matcher *matcher, nq_effort *effort);
void nq_matcher_free(nq_matcher *matcher);
