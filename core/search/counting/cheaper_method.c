// Counts a board by the cheaper of two methods. The colour split wins by far on open boards, but
// gains little from constraints that exact cover thrives on; the number of constraints does not
// tell which case it is, and a survey does.
#include "search/counting/cheaper_method.h"

#include "count/count_task.h"
#include "search/counting/cover_count.h"
#include "search/tree_size.h"

#include <math.h>

static nq_counter_query describe(const nq_walk *walk, const nq_subtree *subtree,
                                 uint32_t allowed[NQ_MAX_COUNT_N]) {
    const nq_problem *problem = walk->problem;
    const nq_grid *grid = &walk->grid;
    for (unsigned row = 0; row < problem->n; row++)
        allowed[row] = nq_given_column(problem, row) == NQ_NO_QUEEN ? 0 : 1U << problem->given[row];
    for (unsigned row = 0; row < grid->size; row++) {
        nq_mask squares =
            row < subtree->first_row ? nq_bit(walk->columns[row]) : subtree->allowed[row];
        for (; squares; squares &= squares - 1)
            allowed[grid->rows[row]] |= 1U << grid->columns[nq_lowest(squares)];
    }
    bool empty = subtree->first_row == 0 && nq_is_empty(problem);
    return (nq_counter_query){.n = problem->n,
                              .allowed = empty ? NULL : allowed,
                              .kernel = walk->kernel,
                              .budget = problem->budget};
}

double nq_colour_split_steps(const nq_walk *walk, const nq_subtree *subtree) {
    if (walk->problem->n > NQ_MAX_COUNT_N || walk->unique)
        return INFINITY;
    uint32_t allowed[NQ_MAX_COUNT_N];
    nq_counter_query query = describe(walk, subtree, allowed);
    return nq_counter_steps(&query);
}

void nq_colour_split_start(nq_walk *walk, const nq_subtree *subtree) {
    uint32_t allowed[NQ_MAX_COUNT_N];
    nq_counter_query query = describe(walk, subtree, allowed);
    walk->status = nq_counter_open(&query, &walk->helper);
}

typedef struct {
    nq_walk walk;
    nq_survey survey;
} counting_walk;

static nq_outcome next(nq_walk *walk) {
    nq_survey *survey = &((counting_walk *)walk)->survey;
    nq_subtree all = nq_whole_tree(&walk->grid);
    if (walk->helper) {
        walk->jumped = nq_walk_collect(walk);
        return NQ_ENDED;
    }
    if (!nq_survey_run(survey, &all, NQ_BY_COVER, &walk->balance))
        return NQ_PAUSED;
    double by_cover = nq_steps_in(nq_survey_cost(survey));
    double by_colours = nq_colour_split_steps(walk, &all);
    walk->steps_total = walk->steps_done + fmin(by_cover, by_colours);
    if (by_colours < by_cover)
        nq_colour_split_start(walk, &all);
    else
        walk->status =
            nq_tally_open(&walk->grid, walk->unique, walk->problem->budget, &walk->helper);
    return NQ_PAUSED;
}

const nq_walk_type nq_counting_walk = {sizeof(counting_walk), NULL, next};
