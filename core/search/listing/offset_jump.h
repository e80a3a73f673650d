// Decides which subtrees the offset of a listing jumps over, by counting them.
#pragma once

#include "search/enumerator.h"
#include "search/tree_size.h"

// Start from zero.
typedef struct {
    nq_tree_size tree;      // of the subtree in question
    unsigned list_from_row; // if not 0, subtrees from this row down are listed, not counted
} nq_offset_jump;

typedef enum { NQ_UNDECIDED, NQ_ENTER, NQ_JUMP } nq_jump_choice;

// Whether what is left of the offset is worth jumps, on a board that allows them.
bool nq_can_jump(const nq_enumerator *enumerator);

// Whether jumps may yet pay inside the subtree that was last entered.
bool nq_may_jump_within(const nq_offset_jump *jump, const nq_enumerator *enumerator);

// For a subtree below the top row. After NQ_JUMP its solutions have been taken from the offset.
// After NQ_UNDECIDED the enumerator must pause, and then ask about the same subtree again.
nq_jump_choice nq_consider_jump(nq_offset_jump *jump, nq_enumerator *enumerator,
                                const nq_subtree *subtree);
