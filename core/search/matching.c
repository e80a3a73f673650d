#include "search/matching.h"

#include "allocate.h"

enum { TRY_NANOS = 15 };

bool nq_matching_create(nq_matching *matching, const nq_problem *problem) {
    matching->problem = problem;
    matching->pairs = nq_allocate(problem->budget, problem->open_rows, sizeof *matching->pairs);
    matching->parents = nq_allocate(problem->budget, problem->open_rows, sizeof *matching->parents);
    return matching->pairs && matching->parents;
}

void nq_matching_destroy(nq_matching *matching) {
    nq_free(matching->pairs);
    nq_free(matching->parents);
}

void nq_matching_start(nq_matching *matching, uint32_t matched) {
    matching->matched = matching->reached = matching->scanning = matched;
    matching->cursor = matching->problem->open_rows;
}

// The scanning row takes the free column of pair `vacant`, and passes its own on to its parent, and
// so on to the row that had none.
static void augment(nq_matching *matching, uint32_t vacant) {
    nq_square *pairs = matching->pairs;
    uint32_t column = pairs[vacant].column, root = matching->matched;
    pairs[vacant].column = pairs[root].column;
    for (uint32_t pair = matching->scanning; pair != root; pair = matching->parents[pair]) {
        uint32_t given_up = pairs[pair].column;
        pairs[pair].column = column;
        column = given_up;
    }
    pairs[root].column = column;
    nq_matching_start(matching, root + 1);
}

static void reach(nq_matching *matching, uint32_t pair) {
    nq_square found = matching->pairs[pair];
    matching->pairs[pair] = matching->pairs[--matching->reached];
    matching->pairs[matching->reached] = found;
    matching->parents[matching->reached] = matching->scanning;
}

nq_outcome nq_matching_run(nq_matching *matching, nq_nanos *time_left) {
    const nq_problem *problem = matching->problem;
    while (matching->matched < problem->open_rows) {
        if (*time_left <= 0)
            return NQ_PAUSED;
        if (matching->cursor == matching->matched) // from the free columns to those not reached
            matching->cursor = matching->reached;
        if (matching->cursor == 0) {
            if (matching->scanning == matching->reached)
                return NQ_ENDED;
            matching->scanning--;
            matching->cursor = problem->open_rows;
        }
        uint32_t pair = --matching->cursor;
        nq_square square = {matching->pairs[matching->scanning].row, matching->pairs[pair].column};
        *time_left -= TRY_NANOS;
        if (!nq_is_allowed(problem, square))
            continue;
        if (pair >= matching->matched)
            augment(matching, pair);
        else
            reach(matching, pair);
    }
    return NQ_FOUND;
}
