// One level of a search that fills the rows from the top: what the queens above it leave.
#pragma once

#include "search/enumerator.h"
#include "search/exact_cover.h"

typedef struct {
    unsigned row;
    nq_mask free_columns;
    nq_mask untried; // in `row`
    nq_mask allowed[NQ_MASK_BITS];
} nq_level;

void nq_top_level(const nq_enumerator *enumerator, nq_level *top);

// Places a queen in the row of `level`, also in the enumerator's columns, and makes the level
// below. Only later columns stay untried.
void nq_descend(nq_enumerator *enumerator, nq_level *level, unsigned column, nq_level *below);

static inline nq_subtree nq_subtree_at(const nq_enumerator *enumerator, const nq_level *level) {
    return (nq_subtree){&enumerator->board, level->row, level->allowed, level->free_columns};
}
