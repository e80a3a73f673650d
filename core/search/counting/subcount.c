#include "search/counting/subcount.h"

#include "count/count_task.h"

#include <math.h>
#include <string.h>

static nq_counter_query describe(const nq_enumerator *enumerator, const nq_subtree *subtree,
                                 uint32_t allowed[NQ_MAX_COUNT_N]) {
    const nq_problem *problem = enumerator->problem;
    const nq_reduced_board *board = &enumerator->board;
    for (unsigned row = 0; row < problem->n; row++)
        allowed[row] = nq_given_column(problem, row) == NQ_NO_QUEEN ? 0 : 1U << problem->given[row];
    for (unsigned row = 0; row < board->size; row++) {
        nq_mask squares =
            row < subtree->first_row ? nq_bit(enumerator->columns[row]) : subtree->allowed[row];
        for (; squares; squares &= squares - 1)
            allowed[board->rows[row]] |= 1U << board->columns[nq_lowest(squares)];
    }
    bool empty = subtree->first_row == 0 && nq_is_empty(problem) &&
                 !memcmp(subtree->allowed, board->allowed, board->size * sizeof *board->allowed);
    return (nq_counter_query){.n = problem->n,
                              .allowed = empty ? NULL : allowed,
                              .unique = enumerator->unique,
                              .kernel = enumerator->kernel,
                              .budget = problem->budget};
}

double nq_colour_split_steps(const nq_enumerator *enumerator, const nq_subtree *subtree) {
    if (enumerator->problem->n > NQ_MAX_COUNT_N || (enumerator->unique && subtree->first_row))
        return INFINITY;
    uint32_t allowed[NQ_MAX_COUNT_N];
    nq_counter_query query = describe(enumerator, subtree, allowed);
    return nq_counter_steps(&query);
}

void nq_colour_split_start(nq_enumerator *enumerator, const nq_subtree *subtree) {
    uint32_t allowed[NQ_MAX_COUNT_N];
    nq_counter_query query = describe(enumerator, subtree, allowed);
    enumerator->status = nq_counter_open(&query, &enumerator->subcount);
}
