// Lists the placements of one class: queens on given rows of one parity and given columns of one.
#pragma once

#include "count/effort/array.h"
#include "count/lists/format.h"
#include "count/plan/split.h"

typedef struct {
    nq_diagonals diagonals;
    // As in row_groups.h. In a sparse colour, the highest byte holds the load (see tree.h).
    uint64_t code;
} nq_placement;

enum { NQ_LOAD_SHIFT = 56 };
_Static_assert(NQ_MAX_LINES *NQ_MAX_LINES <= 256, "a byte numbers the entries of a row pair");

// Padding uses every diagonal, so it survives nothing.
static const nq_placement NQ_PADDING = {.diagonals = UINT64_MAX};

// One list for each of some row sets and column sets: list i is [starts[i], starts[i + 1]).
typedef struct {
    nq_class_squares squares;
    const nq_ranked_set *column_sets;
    unsigned colour, list_count, lists_done;
    unsigned first_list; // of the present rows
    size_t longest;      // of the lists
    unsigned slot_lanes; // 0 if the lists are not padded
    bool skip_images;
    nq_array placements, starts;

    // Placements of the first k rows, for those sets of k columns that were needed so far.
    nq_array partial, partial_index;
    size_t partial_count;
    uint32_t generation; // entries of the index from another generation are void
    nq_placement queens[NQ_MAX_CLASS_SIZE][NQ_MAX_LINES];
} nq_lister;

static inline void nq_lister_clear(nq_lister *lister) {
    lister->list_count = lister->lists_done = 0;
    lister->longest = 0;
}

// Begins `list_count` more lists, for these rows and the first so many column sets. Even rows make
// lanes. Of those, lists that are only ever images (see shapes.h) stay empty, and dense lists are
// padded to whole slots.
void nq_lister_start(nq_lister *lister, const nq_geometry *board, const nq_colour_format *format,
                     unsigned row_parity, nq_line_set rows, const nq_ranked_set *column_sets,
                     unsigned list_count);
bool nq_lister_run(nq_lister *lister, nq_effort *effort);
void nq_lister_free(nq_lister *lister);

static inline size_t nq_placement_count(const nq_lister *lister) {
    return ((const uint32_t *)lister->starts.items)[lister->list_count];
}
