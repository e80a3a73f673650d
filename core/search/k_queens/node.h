// The search tree for placing k queens, where a row may stay empty. A node has the rows that are
// still undecided. Its children put a queen on a square of its last row; after those it leaves
// that row empty, and goes on with the row before. The last two queens are counted, not placed.
#pragma once

#include "board/problem.h"
#include "search/mask.h"
#include "search/pausing.h"

enum { NQ_QUEENS_IN_BULK = 2 };

// Each undecided row that has a free square has a slot in `rows` and `squares`.
typedef struct {
    unsigned needed; // queens still to place
    unsigned slots;
    uint8_t rows[NQ_MASK_BITS];
    nq_mask squares[NQ_MASK_BITS];
} nq_k_node;

// The board has at most 64 rows. `needed` does not include its given queens.
void nq_k_root(const nq_problem *problem, unsigned needed, nq_k_node *root);

// The child with a queen in `column` of the parent's last row.
void nq_k_child(const nq_k_node *parent, unsigned column, nq_k_node *child, nq_nanos *time_left);

// The ways to complete a node that needs at most NQ_QUEENS_IN_BULK queens.
uint64_t nq_k_count_in_bulk(const nq_k_node *node, nq_nanos *time_left);

// Whether it needs more queens than that, and still has a row for each.
static inline bool nq_k_has_children(const nq_k_node *node) {
    return node->needed > NQ_QUEENS_IN_BULK && node->slots >= node->needed;
}
