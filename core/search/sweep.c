// Depth-first bitmask search spends most of its time on mispredicted branches: whether a row has
// another square is a coin toss. This search extends a whole batch of placements by one row in a
// loop that has no such branch, and is depth-first only over batches. Children are written in their
// parents' order, so solutions still come out sorted.
#include "search/sweep.h"

enum { SQUARE_TICKS = 2, BATCH_TICKS = 20, SOLUTION_TICKS = 30 };

void nq_sweep_start(nq_sweep *sweep, const nq_subtree *subtree) {
    nq_sweep_level *root = sweep->levels;
    sweep->subtree = *subtree;
    sweep->depth = 0;
    root->nodes[0] = (nq_sweep_node){.open = subtree->allowed[subtree->first_row]};
    root->count = root->nodes[0].open != 0;
    root->next = 0;
}

// Refills `below` from what is left of `level`, and returns the number of squares tried.
// Every child is stored, and one with no open square is overwritten by the next.
static nq_ticks extend(nq_sweep_level *level, nq_sweep_level *below, nq_mask allowed) {
    size_t parent = level->next, parents = level->count, children = 0;
    nq_mask open = level->nodes[parent].open;
    nq_ticks tried = 0;
    do {
        const nq_sweep_node *from = &level->nodes[parent];
        nq_mask rest = open & (open - 1), queen = open ^ rest, following = from[1].open;
        nq_sweep_node child = {from->columns | queen, (from->left | queen) << 1,
                               (from->right | queen) >> 1, 0};
        child.open = allowed & ~(child.columns | child.left | child.right);
        below->nodes[children] = child;
        below->parents[children] = (uint8_t)parent;
        children += child.open != 0;
        parent += !rest;
        open = rest | (following & -(nq_mask)!rest);
        tried++;
    } while (parent < parents && children < NQ_SWEEP_BATCH);
    level->nodes[parent].open = open;
    level->next = (unsigned)parent;
    below->count = (unsigned)children;
    below->next = 0;
    return tried;
}

// A node in the last row has one open square. Each queen above is what a node adds to its parent.
static void write_solution(const nq_sweep *sweep, unsigned index, uint8_t *columns) {
    const nq_sweep_level *level = &sweep->levels[sweep->depth];
    nq_mask held = level->nodes[index].columns;
    columns[sweep->depth] = (uint8_t)nq_lowest(level->nodes[index].open);
    for (unsigned depth = sweep->depth; depth-- > 0;) {
        index = level->parents[index];
        level--;
        columns[depth] = (uint8_t)nq_lowest(held ^ level->nodes[index].columns);
        held = level->nodes[index].columns;
    }
}

nq_outcome nq_sweep_next(nq_sweep *sweep, uint8_t *columns, nq_ticks *balance) {
    const nq_subtree *subtree = &sweep->subtree;
    while (*balance > 0) {
        nq_sweep_level *level = &sweep->levels[sweep->depth];
        unsigned row_below = subtree->first_row + sweep->depth + 1;
        if (level->next == level->count) {
            if (!sweep->depth)
                return NQ_ENDED;
            sweep->depth--;
        } else if (row_below == subtree->grid->size) {
            write_solution(sweep, level->next++, columns + subtree->first_row);
            *balance -= SOLUTION_TICKS;
            return NQ_FOUND;
        } else {
            nq_ticks tried = extend(level, level + 1, subtree->allowed[row_below]);
            *balance -= BATCH_TICKS + SQUARE_TICKS * tried;
            sweep->depth++;
        }
    }
    return NQ_PAUSED;
}
