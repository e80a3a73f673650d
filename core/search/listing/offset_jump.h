// For a listing: how long it will take, and which subtrees its offset can jump over.
#pragma once

#include "search/enumerator.h"
#include "search/tree_size.h"

// Start from zero.
typedef struct {
    nq_survey survey;     // of the subtree in question
    double solutions;     // of the whole problem, or 0
    double page_steps;    // to list what follows the offset
    unsigned plain_below; // if not 0, subtrees that start below this row are not worth a survey
    // An empty board's counts by the column of the top queen, which serve its mirror image too.
    nq_mask counted_columns;
    nq_count column_counts[NQ_MAX_COUNT_N];
} nq_jumper;

typedef enum { NQ_UNDECIDED, NQ_ENTER, NQ_JUMP } nq_verdict;

// Whether jumps may yet pay inside the subtree that was last entered.
bool nq_may_jump_within(const nq_jumper *jumper, const nq_walk *walk);

// Keeps the walk's estimate up to date, and after NQ_JUMP has taken the subtree from its offset.
// After NQ_UNDECIDED the walk must pause, and then ask about the same subtree again.
nq_verdict nq_consider_jump(nq_jumper *jumper, nq_walk *walk, const nq_subtree *subtree);
