#include "search/tree_size.h"

#include <math.h>

enum {
    FEWEST_PROBES = 32,
    FEWEST_HITS = 3,
    ENOUGH_HITS = 48,
    ENOUGH_ROW_PROBES = 2000,
    LONGEST_SURVEY = 20000 * NQ_TICKS_PER_STEP,
    CHEAPER_BY = 32, // than the search that it estimates
    CHOICE_TICKS = 20,
};

static void record_solution(nq_survey *survey, double weight) {
    survey->hits++;
    survey->solution_sum += weight;
}

static void probe_cover(nq_survey *survey, const nq_subtree *subtree, nq_ticks *balance) {
    nq_cover_node nodes[2];
    double weight = 1;
    nq_ticks before = *balance;
    bool solved = nq_cover_root(subtree, nodes, balance);
    survey->cost_sum += (double)(before - *balance);
    for (unsigned at = 0; nodes[at].options; at ^= 1) {
        unsigned option = nq_random_member(&survey->random, nodes[at].options);
        weight *= nq_size_of(nodes[at].options);
        before = *balance -= CHOICE_TICKS;
        solved = nq_cover_child(subtree->grid, &nodes[at], option, &nodes[at ^ 1], balance);
        survey->cost_sum += weight * (double)(before - *balance);
    }
    if (solved)
        record_solution(survey, weight);
}

// Only for a grid that is a whole board.
static void probe_rows(nq_survey *survey, const nq_subtree *subtree, nq_ticks *balance) {
    nq_mask columns = 0, left = 0, right = 0;
    double weight = 1;
    for (unsigned row = subtree->first_row; row < subtree->grid->size; row++) {
        nq_mask open = subtree->allowed[row] & ~(columns | left | right);
        survey->cost_sum += weight;
        *balance -= CHOICE_TICKS;
        if (!open)
            return;
        nq_mask queen = nq_bit(nq_random_member(&survey->random, open));
        weight *= nq_size_of(open);
        columns |= queen;
        left = (left | queen) << 1;
        right = (right | queen) >> 1;
    }
    record_solution(survey, weight);
}

static bool good_enough(const nq_survey *survey, nq_branching branching) {
    if (survey->probes < FEWEST_PROBES)
        return false;
    return survey->hits >= ENOUGH_HITS || survey->spent >= LONGEST_SURVEY ||
           (branching == NQ_BY_ROWS && survey->probes >= ENOUGH_ROW_PROBES) ||
           (double)survey->spent * CHEAPER_BY >= nq_survey_cost(survey);
}

bool nq_survey_run(nq_survey *survey, const nq_subtree *subtree, nq_branching branching,
                   nq_ticks *balance) {
    while (!good_enough(survey, branching)) {
        nq_ticks before = *balance;
        if (before <= 0)
            return false;
        if (branching == NQ_BY_COVER)
            probe_cover(survey, subtree, balance);
        else
            probe_rows(survey, subtree, balance);
        survey->probes++;
        survey->spent += before - *balance;
    }
    return true;
}

double nq_survey_solutions(const nq_survey *survey) {
    return survey->hits < FEWEST_HITS ? 0 : survey->solution_sum / survey->probes;
}

double nq_survey_share(const nq_survey *survey, double wanted) {
    double solutions = nq_survey_solutions(survey);
    if (isinf(wanted))
        return 1;
    return solutions > 0 ? fmin(1, wanted / solutions) : 0;
}
