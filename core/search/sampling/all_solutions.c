#include "search/sampling/all_solutions.h"

#include "allocate.h"

#include <string.h>

static bool can_collect(const nq_all_solutions *all) {
    return all->problem->open_rows <= NQ_MAX_OPEN_ROWS;
}

static bool start(nq_all_solutions *all, nq_nanos *time_left) {
    const nq_problem *problem = all->problem;
    if (!can_collect(all)) {
        if (!nq_matching_create(&all->matching, problem))
            return false;
        nq_list_open_lines(problem, all->matching.pairs);
        nq_matching_start(&all->matching, 0);
        return true;
    }
    all->solutions = nq_allocate(problem->budget, NQ_MOST_COLLECTED, problem->open_rows);
    if (!all->solutions || !nq_reduced_board_create(&all->board, problem))
        return false;
    nq_subtree whole = nq_whole_tree(&all->board);
    nq_cover_start(&all->cover, &whole, 0, time_left);
    return true;
}

void nq_collect_solutions(nq_all_solutions *all, nq_nanos *time_left) {
    if (!all->started && !start(all, time_left)) {
        all->status = NQ_NO_MEMORY;
        all->state = NQ_GAVE_UP;
        return;
    }
    all->started = true;
    size_t rows = all->problem->open_rows;
    nq_outcome outcome;
    if (can_collect(all)) {
        while ((outcome = nq_cover_next(&all->cover, time_left)) == NQ_FOUND &&
               all->count < NQ_MOST_COLLECTED)
            memcpy(all->solutions + all->count++ * rows, all->cover.columns, rows);
    } else {
        outcome = nq_matching_run(&all->matching, time_left);
    }
    if (outcome != NQ_PAUSED)
        all->state = outcome == NQ_ENDED ? NQ_COLLECTED_ALL : NQ_GAVE_UP;
}

void nq_all_solutions_destroy(nq_all_solutions *all) {
    nq_free(all->solutions);
    nq_reduced_board_destroy(&all->board);
    nq_matching_destroy(&all->matching);
}
