// Depth-first bitmask search spends most of its time on mispredicted branches: whether a row has
// another square is a coin toss. This search extends a whole batch of placements by one row in a
// loop that has no such branch, and is depth-first only over batches. Children are written in their
// parents' order, so solutions still come out sorted.
//
// With the free columns renumbered, the rest of the board fits two vectors. Placing a queen is then
// one mask, and a placement is dropped as soon as any later row runs out of squares.
#include "search/listing/last_rows.h"

#include <string.h>

enum { SQUARE_TICKS = 3, BATCH_TICKS = 20, SOLUTION_TICKS = 30, TABLE_TICKS = 3 };

static bool has_empty_row(nq_eight_rows upper, nq_eight_rows lower) {
    typedef uint64_t two_words __attribute__((vector_size(16)));
    two_words empty = (two_words)((upper == 0) | (lower == 0));
    return empty[0] | empty[1];
}

static uint16_t renumber(nq_mask squares, const uint8_t *numbers) {
    unsigned renumbered = 0;
    for (; squares; squares &= squares - 1)
        renumbered |= 1U << numbers[nq_lowest(squares)];
    return (uint16_t)renumbered;
}

static void tabulate_row(nq_sweep *sweep, const nq_subtree *subtree, unsigned row,
                         const uint8_t *numbers, nq_ticks *balance) {
    const nq_mask *allowed = subtree->allowed + sweep->first_row;
    for (nq_mask squares = allowed[row]; squares; squares &= squares - 1) {
        unsigned column = nq_lowest(squares);
        const nq_mask *attacks =
            nq_attacks(subtree->grid, sweep->first_row + row, column) + sweep->first_row;
        nq_sweep_board *entry = &sweep->attacks[row][numbers[column]];
        *entry = (nq_sweep_board){0};
        entry->rows[row] = (uint16_t) ~(1U << numbers[column]);
        for (unsigned later = row + 1; later < sweep->size; later++)
            entry->rows[later] = renumber(attacks[later] & allowed[later], numbers);
        *balance -= TABLE_TICKS * (nq_ticks)(sweep->size - row);
    }
}

void nq_sweep_start(nq_sweep *sweep, const nq_subtree *subtree, nq_ticks *balance) {
    uint8_t numbers[NQ_MASK_BITS] = {0};
    sweep->first_row = subtree->first_row;
    sweep->size = sweep->depth = 0;
    for (nq_mask columns = subtree->free_columns; columns; columns &= columns - 1) {
        numbers[nq_lowest(columns)] = (uint8_t)sweep->size;
        sweep->columns[sweep->size++] = (uint8_t)nq_lowest(columns);
    }
    nq_sweep_level *top = sweep->levels;
    top->next = top->boards;
    memset(top->boards, 0xff, sizeof *top->boards); // rows beyond the last must not look empty
    for (unsigned row = 0; row < sweep->size; row++) {
        top->boards->rows[row] = renumber(subtree->allowed[sweep->first_row + row], numbers);
        tabulate_row(sweep, subtree, row, numbers, balance);
    }
    top->end = top->boards + !has_empty_row(top->boards->halves[0], top->boards->halves[1]);
}

// Refills the level below from what is left of this one, and returns the number of squares tried.
// Every child is stored, and a dead one is overwritten by the next.
static nq_ticks extend(nq_sweep_level *level, const nq_sweep_board *attacks, size_t row) {
    nq_sweep_level *below = level + 1;
    nq_sweep_board *parent = level->next, *end = level->end, *child = below->boards;
    nq_mask untried = parent->rows[row];
    nq_ticks tried = 0;
    do {
        nq_mask rest = untried & (untried - 1), following = parent[1].rows[row];
        const nq_sweep_board *attacked = &attacks[nq_lowest(untried)];
        nq_eight_rows upper = parent->halves[0] & ~attacked->halves[0];
        nq_eight_rows lower = parent->halves[1] & ~attacked->halves[1];
        child->halves[0] = upper;
        child->halves[1] = lower;
        child += !has_empty_row(upper, lower);
        parent += !rest;
        untried = rest | (following & -(nq_mask)!rest);
    } while (++tried < NQ_SWEEP_BATCH && parent < end);
    parent->rows[row] = (uint16_t)untried;
    level->next = parent;
    below->next = below->boards;
    below->end = child;
    return tried;
}

nq_outcome nq_sweep_next(nq_sweep *sweep, uint8_t *columns, nq_ticks *balance) {
    while (*balance > 0) {
        nq_sweep_level *level = &sweep->levels[sweep->depth];
        if (level->next == level->end) {
            if (!sweep->depth)
                return NQ_ENDED;
            sweep->depth--;
        } else if (sweep->depth + 1 < sweep->size) {
            nq_ticks tried = extend(level, sweep->attacks[sweep->depth], sweep->depth);
            *balance -= BATCH_TICKS + SQUARE_TICKS * tried;
            sweep->depth++;
        } else {
            // The last row has one free column, so a placement that reaches it is a solution.
            const nq_sweep_board *solution = level->next++;
            columns += sweep->first_row;
            for (unsigned row = 0, size = sweep->size; row < size; row++)
                columns[row] = sweep->columns[nq_lowest(solution->rows[row])];
            *balance -= SOLUTION_TICKS;
            return NQ_FOUND;
        }
    }
    return NQ_PAUSED;
}
