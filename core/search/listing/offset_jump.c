// Counting a subtree is far quicker than listing it, but is wasted if the offset ends inside: an
// offset of a million on the 26-board must not wait for a count of a whole top-row column. So each
// subtree is surveyed first, and counted only if the offset is likely to pass it. A wrong guess
// costs time and nothing else, because only exact counts move the offset.
#include "search/listing/offset_jump.h"

#include "search/counting/cheaper_method.h"
#include "wide_count.h"

#include <math.h>

// Listing in order, as a measured multiple of one exact-cover search of the same tree.
static double listing_steps(const nq_walk *walk, const nq_survey *survey) {
    double factor = walk->unique ? 0.12 : walk->grid.whole ? 0.35 : 1;
    if (nq_survey_solutions(survey) == 0) // so tight that looking ahead is nearly all the work
        factor = 3;
    return factor * nq_steps_in(nq_survey_cost(survey));
}

static bool can_jump(const nq_walk *walk) {
    return walk->skip > NQ_NEAR && walk->problem->n <= NQ_MAX_COUNT_N && !walk->unique;
}

bool nq_may_jump_within(const nq_jumper *jumper, const nq_walk *walk) {
    return can_jump(walk) && !jumper->plain_below;
}

static void estimate_whole(nq_jumper *jumper, nq_walk *walk) {
    const nq_survey *survey = &jumper->survey;
    jumper->solutions = nq_survey_solutions(survey);
    if (walk->wanted <= NQ_NEAR)
        return;
    double scale = walk->unique ? 8 : 1; // solutions in a class
    double share = nq_survey_share(survey, walk->wanted * scale);
    if (can_jump(walk))
        share -= nq_survey_share(survey, (double)walk->skip);
    else if (share > 0.5) // a smaller share starts in the corner, whose pace tells little
        walk->expected = share * jumper->solutions / scale;
    walk->steps_total = jumper->page_steps = share * listing_steps(walk, survey);
}

static bool is_top_of_empty_board(const nq_walk *walk, const nq_subtree *subtree) {
    return subtree->first_row == 1 && nq_is_empty(walk->problem);
}

static nq_verdict jump_if_passed(nq_walk *walk, nq_count count) {
    if (nq_widen(count) > walk->skip)
        return NQ_ENTER;
    walk->skip -= count.low;
    walk->jumped.low += count.low;
    return NQ_JUMP;
}

static nq_verdict finish_count(nq_jumper *jumper, nq_walk *walk, const nq_subtree *subtree) {
    nq_count count = nq_walk_collect(walk);
    if (is_top_of_empty_board(walk, subtree)) {
        unsigned mirrored = walk->grid.size - 1 - walk->columns[0];
        jumper->counted_columns |= nq_bit(mirrored);
        jumper->column_counts[mirrored] = count;
    }
    return jump_if_passed(walk, count);
}

// Decides from the survey. The rest of the offset is expected to go at this subtree's pace.
static nq_verdict weigh(nq_jumper *jumper, nq_walk *walk, const nq_subtree *subtree) {
    double solutions = nq_survey_solutions(&jumper->survey), skip = (double)walk->skip;
    double listing = listing_steps(walk, &jumper->survey);
    double counting = nq_colour_split_steps(walk, subtree);
    if (solutions == 0 || solutions > skip * (subtree->first_row ? 2 : 1))
        return NQ_ENTER;
    if (walk->wanted > 0)
        walk->steps_total = walk->steps_done + jumper->page_steps +
                            fmin(listing, counting) * fmin(skip, jumper->solutions) / solutions;
    if (counting < listing) {
        nq_colour_split_start(walk, subtree);
        return NQ_UNDECIDED;
    }
    jumper->plain_below = subtree->first_row + 1;
    return NQ_ENTER;
}

nq_verdict nq_consider_jump(nq_jumper *jumper, nq_walk *walk, const nq_subtree *subtree) {
    bool is_root = subtree->first_row == 0;
    if (walk->helper)
        return finish_count(jumper, walk, subtree);
    if (jumper->plain_below && subtree->first_row >= jumper->plain_below)
        return NQ_ENTER;
    jumper->plain_below = 0;
    if (!can_jump(walk) && !(is_root && walk->wanted > NQ_NEAR))
        return NQ_ENTER;
    if (is_top_of_empty_board(walk, subtree) && jumper->counted_columns >> walk->columns[0] & 1)
        return jump_if_passed(walk, jumper->column_counts[walk->columns[0]]);
    if (!nq_survey_run(&jumper->survey, subtree, NQ_BY_COVER, &walk->balance))
        return NQ_UNDECIDED;
    if (is_root)
        estimate_whole(jumper, walk);
    nq_verdict verdict = can_jump(walk) ? weigh(jumper, walk, subtree) : NQ_ENTER;
    jumper->survey = (nq_survey){0};
    return verdict;
}
