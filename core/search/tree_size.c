#include "search/tree_size.h"

#include <math.h>

enum {
    FEWEST_PATHS = 32,
    FEWEST_HITS = 3,
    ENOUGH_HITS = 48,
    ENOUGH_ROW_PATHS = 2000,
    MOST_NANOS = 20000 * NQ_NANOS_PER_STEP,
    CHEAPER_BY = 32, // than the search that it estimates
    CHOICE_NANOS = 20,
};

static void record_solution(nq_tree_size *tree, double weight) {
    tree->hits++;
    tree->solution_sum += weight;
}

static void follow_cover_path(nq_tree_size *tree, const nq_subtree *subtree, nq_nanos *time_left) {
    nq_cover_node nodes[2];
    double weight = 1;
    nq_nanos before = *time_left;
    bool solved = nq_cover_root(subtree, nodes, time_left);
    tree->cost_sum += (double)(before - *time_left);
    for (unsigned at = 0; nodes[at].options; at ^= 1) {
        unsigned option = nq_random_member(&tree->random, nodes[at].options);
        weight *= nq_popcount(nodes[at].options);
        before = *time_left -= CHOICE_NANOS;
        solved = nq_cover_child(subtree->board, &nodes[at], option, &nodes[at ^ 1], time_left);
        tree->cost_sum += weight * (double)(before - *time_left);
    }
    if (solved)
        record_solution(tree, weight);
}

// Only for a reduced board that is a whole board.
static void follow_row_path(nq_tree_size *tree, const nq_subtree *subtree, nq_nanos *time_left) {
    nq_mask columns = 0, left = 0, right = 0;
    double weight = 1;
    for (unsigned row = subtree->first_row; row < subtree->board->size; row++) {
        nq_mask open = subtree->allowed[row] & ~(columns | left | right);
        tree->cost_sum += weight;
        *time_left -= CHOICE_NANOS;
        if (!open)
            return;
        nq_mask queen = nq_bit(nq_random_member(&tree->random, open));
        weight *= nq_popcount(open);
        columns |= queen;
        left = (left | queen) << 1;
        right = (right | queen) >> 1;
    }
    record_solution(tree, weight);
}

static bool good_enough(const nq_tree_size *tree, nq_branching branching) {
    if (tree->paths < FEWEST_PATHS)
        return false;
    return (tree->hits >= ENOUGH_HITS && !tree->is_thorough) || tree->spent >= MOST_NANOS ||
           (branching == NQ_BY_ROWS && tree->paths >= ENOUGH_ROW_PATHS) ||
           (double)tree->spent * CHEAPER_BY >= nq_tree_cost(tree);
}

bool nq_estimate_tree(nq_tree_size *tree, const nq_subtree *subtree, nq_branching branching,
                      nq_nanos *time_left) {
    while (!good_enough(tree, branching)) {
        nq_nanos before = *time_left;
        if (before <= 0)
            return false;
        if (branching == NQ_BY_COVER)
            follow_cover_path(tree, subtree, time_left);
        else
            follow_row_path(tree, subtree, time_left);
        tree->paths++;
        tree->spent += before - *time_left;
    }
    return true;
}

double nq_tree_solutions(const nq_tree_size *tree) {
    return tree->hits < FEWEST_HITS ? 0 : tree->solution_sum / tree->paths;
}

double nq_tree_share(const nq_tree_size *tree, double wanted) {
    double solutions = nq_tree_solutions(tree);
    if (isinf(wanted))
        return 1;
    return solutions > 0 ? fmin(1, wanted / solutions) : 0;
}
