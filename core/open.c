#include "method.h"
#include "search/walk.h"

nq_status nq_open(const nq_query *query, nq_task **task) {
    *task = NULL;
    nq_problem *problem;
    nq_status status = nq_problem_create(query, &problem);
    if (status != NQ_OK)
        return status;
    switch (nq_choose_method(query, problem->open_rows)) {
    case NQ_BY_BACKTRACK_2D:
        return nq_walk_open(&nq_backtrack_2d, query, problem, task);
    case NQ_BY_BACKTRACK_1D:
        return nq_walk_open(&nq_backtrack_1d, query, problem, task);
    case NQ_BY_COLOUR_SPLIT:
    case NQ_BY_CHEAPER_COUNT:
    case NQ_BY_ORDERED_WALK:
        return nq_walk_open(&nq_ordered_walk, query, problem, task);
    default:
        break;
    }
    nq_problem_free(problem);
    return NQ_INVALID;
}
