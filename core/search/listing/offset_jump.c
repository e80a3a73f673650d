// Counting a subtree is far quicker than listing it, but is wasted if the offset ends inside: an
// offset of a million on the 26-board must not wait for a count of a whole top-row column. So each
// subtree's size is estimated first, and it is counted only if the offset is likely to pass it. A
// wrong guess costs time and nothing else, because only exact counts move the offset.
#include "search/listing/offset_jump.h"

#include "search/counting/subcount.h"
#include "wide_count.h"

#include <math.h>

// Listing in order, as a measured multiple of one exact-cover search of the same tree.
static double listing_steps(const nq_enumerator *enumerator, const nq_tree_size *tree) {
    double factor = enumerator->unique ? 0.12 : enumerator->board.is_whole ? 0.35 : 1;
    if (nq_tree_solutions(tree) == 0) // so tight that looking ahead is nearly all the work
        factor = 3;
    return factor * nq_steps_in(nq_tree_cost(tree));
}

static bool can_jump(const nq_enumerator *enumerator) {
    return enumerator->skip > NQ_NEAR_OFFSET && enumerator->problem->n <= NQ_MAX_COUNT_N &&
           !enumerator->unique;
}

bool nq_may_jump_within(const nq_offset_jump *jump, const nq_enumerator *enumerator) {
    return can_jump(enumerator) && !jump->list_from_row;
}

static void estimate_whole(nq_offset_jump *jump, nq_enumerator *enumerator) {
    const nq_tree_size *tree = &jump->tree;
    jump->solutions = nq_tree_solutions(tree);
    if (enumerator->wanted <= NQ_NEAR_OFFSET)
        return;
    double scale = enumerator->unique ? 8 : 1; // solutions in a class
    double share = nq_tree_share(tree, enumerator->wanted * scale);
    if (can_jump(enumerator))
        share -= nq_tree_share(tree, (double)enumerator->skip);
    else if (share > 0.5) // a smaller share starts in the corner, whose pace tells little
        enumerator->expected = share * jump->solutions / scale;
    enumerator->steps_total = jump->page_steps = share * listing_steps(enumerator, tree);
}

static bool is_top_of_empty_board(const nq_enumerator *enumerator, const nq_subtree *subtree) {
    return subtree->first_row == 1 && nq_is_empty(enumerator->problem);
}

static nq_jump_choice jump_if_passed(nq_enumerator *enumerator, nq_count count) {
    if (nq_widen(count) > enumerator->skip)
        return NQ_ENTER;
    enumerator->skip -= count.low;
    enumerator->jumped.low += count.low;
    return NQ_JUMP;
}

static nq_jump_choice finish_count(nq_offset_jump *jump, nq_enumerator *enumerator,
                                   const nq_subtree *subtree) {
    nq_count count = nq_finish_subcount(enumerator);
    if (is_top_of_empty_board(enumerator, subtree)) {
        unsigned mirrored = enumerator->board.size - 1 - enumerator->columns[0];
        jump->counted_columns |= nq_bit(mirrored);
        jump->column_counts[mirrored] = count;
    }
    return jump_if_passed(enumerator, count);
}

// Decides from the estimated size. The rest of the offset is expected to go at this subtree's pace.
static nq_jump_choice choose(nq_offset_jump *jump, nq_enumerator *enumerator,
                             const nq_subtree *subtree) {
    double solutions = nq_tree_solutions(&jump->tree), skip = (double)enumerator->skip;
    double listing = listing_steps(enumerator, &jump->tree);
    double counting = nq_colour_split_steps(enumerator, subtree);
    if (solutions == 0 || solutions > skip * (subtree->first_row ? 2 : 1))
        return NQ_ENTER;
    if (enumerator->wanted > 0)
        enumerator->steps_total = enumerator->steps_done + jump->page_steps +
                                  fmin(listing, counting) * fmin(skip, jump->solutions) / solutions;
    if (counting < listing) {
        nq_colour_split_start(enumerator, subtree);
        return NQ_UNDECIDED;
    }
    jump->list_from_row = subtree->first_row + 1;
    return NQ_ENTER;
}

nq_jump_choice nq_consider_jump(nq_offset_jump *jump, nq_enumerator *enumerator,
                                const nq_subtree *subtree) {
    bool is_root = subtree->first_row == 0;
    if (enumerator->subcount)
        return finish_count(jump, enumerator, subtree);
    if (jump->list_from_row && subtree->first_row >= jump->list_from_row)
        return NQ_ENTER;
    jump->list_from_row = 0;
    if (!can_jump(enumerator) && !(is_root && enumerator->wanted > NQ_NEAR_OFFSET))
        return NQ_ENTER;
    if (is_top_of_empty_board(enumerator, subtree) &&
        jump->counted_columns >> enumerator->columns[0] & 1)
        return jump_if_passed(enumerator, jump->column_counts[enumerator->columns[0]]);
    if (!nq_estimate_tree(&jump->tree, subtree, NQ_BY_COVER, &enumerator->time_left))
        return NQ_UNDECIDED;
    if (is_root)
        estimate_whole(jump, enumerator);
    nq_jump_choice choice = can_jump(enumerator) ? choose(jump, enumerator, subtree) : NQ_ENTER;
    jump->tree = (nq_tree_size){0};
    return choice;
}
