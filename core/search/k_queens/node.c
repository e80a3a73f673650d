#include "search/k_queens/node.h"

#include <stdlib.h>

enum { NODE_NANOS = 16, SLOT_NANOS = 4, ROW_PAIR_NANOS = 6 };

// Branching on the row with the fewest squares leaves the fullest rows to be counted in bulk.
static void put_fewest_last(nq_k_node *node) {
    if (!nq_k_has_children(node))
        return;
    unsigned fewest = UINT32_MAX; // a slot's count, then its number
    for (unsigned slot = 0; slot < node->slots; slot++) {
        unsigned key = nq_popcount(node->squares[slot]) * NQ_MASK_BITS + slot;
        fewest = key < fewest ? key : fewest;
    }
    unsigned slot = fewest % NQ_MASK_BITS, last = node->slots - 1;
    uint8_t row = node->rows[slot];
    nq_mask squares = node->squares[slot];
    node->rows[slot] = node->rows[last];
    node->squares[slot] = node->squares[last];
    node->rows[last] = row;
    node->squares[last] = squares;
}

// A row without squares is written too, and overwritten by the next: that saves a branch.
static inline unsigned add_slot(nq_k_node *node, unsigned slots, uint8_t row, nq_mask squares) {
    node->rows[slots] = row;
    node->squares[slots] = squares;
    return slots + (squares != 0);
}

void nq_k_root(const nq_problem *problem, unsigned needed, nq_k_node *root) {
    root->needed = needed;
    root->slots = 0;
    for (uint32_t row = 0; row < problem->n; row++) {
        if (nq_given_column(problem, row) != NQ_NO_QUEEN)
            continue;
        nq_mask squares = 0;
        for (uint32_t column = 0; column < problem->n; column++)
            if (!nq_lines_attack(&problem->held, row, column) &&
                !nq_is_blocked(problem, row, column))
                squares |= nq_bit(column);
        root->slots = add_slot(root, root->slots, (uint8_t)row, squares);
    }
    put_fewest_last(root);
}

void nq_k_child(const nq_k_node *parent, unsigned column, nq_k_node *child, nq_nanos *time_left) {
    unsigned last = parent->slots - 1, slots = 0;
    int row = parent->rows[last];
    nq_mask queen = nq_bit(column);
    for (unsigned slot = 0; slot < last; slot++) {
        int distance = abs(parent->rows[slot] - row);
        nq_mask attacked = queen | queen << distance | queen >> distance;
        slots = add_slot(child, slots, parent->rows[slot], parent->squares[slot] & ~attacked);
    }
    child->slots = slots;
    child->needed = parent->needed - 1;
    put_fewest_last(child);
    *time_left -= NODE_NANOS + SLOT_NANOS * (nq_nanos)last;
}

// The pairs of squares, one from each row, that share a column or a diagonal.
static inline unsigned attacking_pairs(nq_mask first, nq_mask second, int distance) {
    nq_mask column = first & second, left = first & second >> distance,
            right = first & second << distance;
    // Adding the three masks bit by bit saves a population count.
    return nq_popcount(column ^ left ^ right) +
           2 * nq_popcount((column & left) | (right & (column ^ left)));
}

uint64_t nq_k_count_in_bulk(const nq_k_node *node, nq_nanos *time_left) {
    uint64_t squares = 0, pairs = 0;
    for (unsigned slot = 0; slot < node->slots; slot++) {
        unsigned in_row = nq_popcount(node->squares[slot]);
        pairs += squares * in_row;
        squares += in_row;
        for (unsigned other = 0; other < slot; other++)
            pairs -= attacking_pairs(node->squares[slot], node->squares[other],
                                     abs(node->rows[slot] - node->rows[other]));
    }
    *time_left -= ROW_PAIR_NANOS * (nq_nanos)node->slots * node->slots / 2;
    return node->needed == 2 ? pairs : node->needed == 1 ? squares : 1;
}
