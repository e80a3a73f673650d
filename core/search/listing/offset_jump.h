// For a listing: how long it will take, and which subtrees its offset can jump over.
#pragma once

#include "search/enumerator.h"
#include "search/tree_size.h"

// Start from zero.
typedef struct {
    nq_tree_size tree;      // of the subtree in question
    double solutions;       // of the whole problem, or 0
    double page_steps;      // to list what follows the offset
    unsigned list_from_row; // if not 0, subtrees from this row down are listed, not counted
    // An empty board's counts by the column of the top queen, which serve its mirror image too.
    nq_mask counted_columns;
    nq_count column_counts[NQ_MAX_COUNT_N];
} nq_offset_jump;

typedef enum { NQ_UNDECIDED, NQ_ENTER, NQ_JUMP } nq_jump_choice;

// Whether jumps may yet pay inside the subtree that was last entered.
bool nq_may_jump_within(const nq_offset_jump *jump, const nq_enumerator *enumerator);

// Keeps the enumerator's estimate up to date, and after NQ_JUMP has taken the subtree from its
// offset. After NQ_UNDECIDED the enumerator must pause, and then ask about the same subtree again.
nq_jump_choice nq_consider_jump(nq_offset_jump *jump, nq_enumerator *enumerator,
                                const nq_subtree *subtree);
