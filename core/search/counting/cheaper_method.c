// Counts a board by the cheaper of two methods. The colour split is far faster on open boards, and
// exact cover on tight ones. The number of constraints does not tell which kind a board is, so
// both costs are estimated first.
#include "search/counting/cover_count.h"
#include "search/counting/subcount.h"
#include "search/tree_size.h"

#include <math.h>

typedef struct {
    nq_enumerator enumerator;
    nq_tree_size tree;
} cheaper_count;

static nq_outcome next(nq_enumerator *enumerator) {
    nq_tree_size *tree = &((cheaper_count *)enumerator)->tree;
    nq_subtree all = nq_whole_tree(&enumerator->board);
    if (enumerator->subcount) {
        enumerator->jumped = nq_finish_subcount(enumerator);
        return NQ_ENDED;
    }
    if (!nq_estimate_tree(tree, &all, NQ_BY_COVER, &enumerator->time_left))
        return NQ_PAUSED;
    double by_cover = nq_steps_in(nq_tree_cost(tree));
    double by_colours = nq_colour_split_steps(enumerator, &all);
    enumerator->steps_total = enumerator->steps_done + fmin(by_cover, by_colours);
    if (by_colours < by_cover)
        nq_colour_split_start(enumerator, &all);
    else
        enumerator->status =
            nq_cover_count_open(&enumerator->board, enumerator->unique, NULL,
                                enumerator->problem->budget, &enumerator->subcount);
    return NQ_PAUSED;
}

const nq_enumerator_type nq_cheaper_count = {sizeof(cheaper_count), NULL, next};
