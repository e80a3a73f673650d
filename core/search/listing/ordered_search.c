// Lists solutions in lexicographic order.
//
// The order forces the search to fill rows from the top, which on a large or tight board wanders
// for ages in subtrees that hold nothing. So before it enters a subtree it asks the exact-cover
// search, which may branch anywhere, whether a solution lies there. The last rows are too small to
// be worth the question, and go to last_rows.c.
#include "search/enumerator.h"
#include "search/find_one/restarting_search.h"
#include "search/listing/last_rows.h"
#include "search/listing/offset_jump.h"
#include "symmetry.h"

#include <string.h>

enum { PLACE_NANOS = 30, TOO_FEW_TO_JUMP = 12 /* rows */ };

// What the enumerator is doing with the subtree at `depth`.
typedef enum { ARRIVING, LOOKING_AHEAD, ENTERING, IN_LAST_ROWS, BRANCHING, LEAVING } phase;

typedef struct {
    nq_mask free_columns;
    nq_mask untried; // in the first row
    nq_mask allowed[NQ_MASK_BITS];
} level;

typedef struct {
    nq_enumerator enumerator;
    phase phase;
    unsigned depth; // rows with a queen
    // The last solution that looking ahead found. While the enumerator follows it, it need not look
    // again.
    uint8_t witness[NQ_MASK_BITS];
    bool has_witness;
    level levels[NQ_MASK_BITS + 1];
    nq_offset_jump jump;
    nq_restarting_search look_ahead;
    nq_last_rows last_rows;
} ordered_search;

static nq_subtree current_subtree(const ordered_search *self) {
    const level *here = &self->levels[self->depth];
    return (nq_subtree){&self->enumerator.board, self->depth, here->allowed, here->free_columns};
}

static void place(ordered_search *self, unsigned column) {
    nq_enumerator *enumerator = &self->enumerator;
    unsigned row = self->depth++;
    level *here = &self->levels[row], *below = here + 1;
    const nq_mask *attacks = nq_attacks(&enumerator->board, row, column);
    enumerator->columns[row] = (uint8_t)column;
    here->untried = here->allowed[row] & ~nq_low_bits(column + 1);
    below->free_columns = here->free_columns & ~nq_bit(column);
    for (unsigned later = row + 1; later < enumerator->board.size; later++)
        below->allowed[later] = here->allowed[later] & ~attacks[later];
    if (enumerator->unique && row == 0)
        nq_keep_least_images(below->allowed, enumerator->board.size, column);
    enumerator->time_left -= PLACE_NANOS;
}

static bool is_at_last_rows(const ordered_search *self) {
    const nq_enumerator *enumerator = &self->enumerator;
    unsigned most = nq_may_jump_within(&self->jump, enumerator) ? TOO_FEW_TO_JUMP : NQ_LAST_ROWS;
    bool awaits_top_queen = enumerator->unique && self->depth == 0;
    return enumerator->board.size - self->depth <= most && !awaits_top_queen;
}

static phase arrive(ordered_search *self) {
    nq_enumerator *enumerator = &self->enumerator;
    nq_subtree subtree = current_subtree(self);
    nq_jump_choice choice = nq_consider_jump(&self->jump, enumerator, &subtree);
    if (choice != NQ_ENTER)
        return choice == NQ_JUMP ? LEAVING : ARRIVING;
    if (self->has_witness && memcmp(self->witness, enumerator->columns, self->depth) == 0)
        return ENTERING;
    nq_restarting_start(&self->look_ahead, &subtree, 0, &enumerator->time_left);
    return LOOKING_AHEAD;
}

static phase check_subtree(ordered_search *self) {
    nq_outcome outcome = nq_restarting_run(&self->look_ahead, &self->enumerator.time_left);
    if (outcome != NQ_FOUND)
        return outcome == NQ_ENDED ? LEAVING : LOOKING_AHEAD;
    memcpy(self->witness, self->look_ahead.columns, sizeof self->witness);
    memcpy(self->witness, self->enumerator.columns, self->depth);
    self->has_witness = true;
    return ENTERING;
}

static phase enter(ordered_search *self) {
    nq_subtree subtree = current_subtree(self);
    if (is_at_last_rows(self)) {
        nq_last_rows_start(&self->last_rows, &subtree, &self->enumerator.time_left);
        return IN_LAST_ROWS;
    }
    self->levels[self->depth].untried = subtree.allowed[self->depth];
    return BRANCHING;
}

static phase branch(ordered_search *self) {
    nq_mask untried = self->levels[self->depth].untried;
    if (!untried)
        return LEAVING;
    place(self, nq_lowest(untried));
    return ARRIVING;
}

static nq_outcome next(nq_enumerator *enumerator) {
    ordered_search *self = (ordered_search *)enumerator;
    while (enumerator->time_left > 0) {
        switch (self->phase) {
        case ARRIVING:
            if (self->depth == enumerator->board.size) {
                self->phase = LEAVING;
                return NQ_FOUND;
            }
            self->phase = arrive(self);
            if (self->phase == ARRIVING)
                return NQ_PAUSED;
            break;
        case LOOKING_AHEAD:
            self->phase = check_subtree(self);
            break;
        case ENTERING:
            self->phase = enter(self);
            break;
        case IN_LAST_ROWS: {
            nq_outcome outcome =
                nq_last_rows_next(&self->last_rows, enumerator->columns, &enumerator->time_left);
            if (outcome != NQ_ENDED)
                return outcome;
            self->phase = LEAVING;
            break;
        }
        case BRANCHING:
            self->phase = branch(self);
            break;
        case LEAVING:
            if (!self->depth)
                return NQ_ENDED;
            self->depth--;
            self->phase = BRANCHING;
            break;
        }
    }
    return NQ_PAUSED;
}

static void start(nq_enumerator *enumerator, bool resume) {
    ordered_search *self = (ordered_search *)enumerator;
    level *root = self->levels;
    root->free_columns = nq_low_bits(enumerator->board.size);
    memcpy(root->allowed, enumerator->board.allowed, sizeof root->allowed);
    if (enumerator->unique)
        root->allowed[0] &= nq_low_bits((enumerator->board.size + 1) / 2);
    while (resume && self->depth < enumerator->board.size)
        place(self, enumerator->columns[self->depth]);
    self->phase = resume ? LEAVING : ARRIVING;
}

const nq_enumerator_type nq_ordered_search = {sizeof(ordered_search), start, next};
