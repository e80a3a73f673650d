// Lists solutions in lexicographic order.
//
// The order forces the search to fill rows from the top, which on a large or tight board wanders
// for ages in subtrees that hold nothing. So before it enters a subtree it asks the exact-cover
// search, which may branch anywhere, whether a solution lies there. The last rows are too small to
// be worth the question, and go to the sweep.
#include "search/enumerator.h"
#include "search/find_one/restarting_search.h"
#include "search/listing/last_rows.h"
#include "search/listing/offset_jump.h"
#include "symmetry.h"

#include <string.h>

enum { PLACE_TICKS = 30, TOO_FEW_TO_JUMP = 12 /* rows */ };

// What the walk is doing with the subtree at `depth`.
typedef enum { ARRIVING, LOOKING_AHEAD, ENTERING, SWEEPING, BRANCHING, LEAVING } phase;

typedef struct {
    nq_mask free_columns;
    nq_mask untried; // in the first row
    nq_mask allowed[NQ_MASK_BITS];
} level;

typedef struct {
    nq_walk walk;
    phase phase;
    unsigned depth; // rows with a queen
    // The last solution that looking ahead found. While the walk follows it, it need not look
    // again.
    uint8_t witness[NQ_MASK_BITS];
    bool has_witness;
    level levels[NQ_MASK_BITS + 1];
    nq_jumper jumper;
    nq_decider decider;
    nq_sweep sweep;
} ordered_walk;

static nq_subtree current_subtree(const ordered_walk *self) {
    const level *here = &self->levels[self->depth];
    return (nq_subtree){&self->walk.grid, self->depth, here->allowed, here->free_columns};
}

static void place(ordered_walk *self, unsigned column) {
    nq_walk *walk = &self->walk;
    unsigned row = self->depth++;
    level *here = &self->levels[row], *below = here + 1;
    const nq_mask *attacks = nq_attacks(&walk->grid, row, column);
    walk->columns[row] = (uint8_t)column;
    here->untried = here->allowed[row] & ~nq_low_bits(column + 1);
    below->free_columns = here->free_columns & ~nq_bit(column);
    for (unsigned later = row + 1; later < walk->grid.size; later++)
        below->allowed[later] = here->allowed[later] & ~attacks[later];
    if (walk->unique && row == 0)
        nq_keep_least_images(below->allowed, walk->grid.size, column);
    walk->balance -= PLACE_TICKS;
}

static bool sweepable(const ordered_walk *self) {
    const nq_walk *walk = &self->walk;
    unsigned most = nq_may_jump_within(&self->jumper, walk) ? TOO_FEW_TO_JUMP : NQ_SWEEP_ROWS;
    bool awaits_top_queen = walk->unique && self->depth == 0;
    return walk->grid.size - self->depth <= most && !awaits_top_queen;
}

static phase arrive(ordered_walk *self) {
    nq_walk *walk = &self->walk;
    nq_subtree subtree = current_subtree(self);
    nq_verdict verdict = nq_consider_jump(&self->jumper, walk, &subtree);
    if (verdict != NQ_ENTER)
        return verdict == NQ_JUMP ? LEAVING : ARRIVING;
    if (self->has_witness && memcmp(self->witness, walk->columns, self->depth) == 0)
        return ENTERING;
    nq_decider_start(&self->decider, &subtree, 0, &walk->balance);
    return LOOKING_AHEAD;
}

static phase look_ahead(ordered_walk *self) {
    nq_outcome outcome = nq_decide(&self->decider, &self->walk.balance);
    if (outcome != NQ_FOUND)
        return outcome == NQ_ENDED ? LEAVING : LOOKING_AHEAD;
    memcpy(self->witness, self->decider.columns, sizeof self->witness);
    memcpy(self->witness, self->walk.columns, self->depth);
    self->has_witness = true;
    return ENTERING;
}

static phase enter(ordered_walk *self) {
    nq_subtree subtree = current_subtree(self);
    if (sweepable(self)) {
        nq_sweep_start(&self->sweep, &subtree, &self->walk.balance);
        return SWEEPING;
    }
    self->levels[self->depth].untried = subtree.allowed[self->depth];
    return BRANCHING;
}

static phase branch(ordered_walk *self) {
    nq_mask untried = self->levels[self->depth].untried;
    if (!untried)
        return LEAVING;
    place(self, nq_lowest(untried));
    return ARRIVING;
}

static nq_outcome next(nq_walk *walk) {
    ordered_walk *self = (ordered_walk *)walk;
    while (walk->balance > 0) {
        switch (self->phase) {
        case ARRIVING:
            if (self->depth == walk->grid.size) {
                self->phase = LEAVING;
                return NQ_FOUND;
            }
            self->phase = arrive(self);
            if (self->phase == ARRIVING)
                return NQ_PAUSED;
            break;
        case LOOKING_AHEAD:
            self->phase = look_ahead(self);
            break;
        case ENTERING:
            self->phase = enter(self);
            break;
        case SWEEPING: {
            nq_outcome outcome = nq_sweep_next(&self->sweep, walk->columns, &walk->balance);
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

static void start(nq_walk *walk, bool resume) {
    ordered_walk *self = (ordered_walk *)walk;
    level *root = self->levels;
    root->free_columns = nq_low_bits(walk->grid.size);
    memcpy(root->allowed, walk->grid.allowed, sizeof root->allowed);
    if (walk->unique)
        root->allowed[0] &= nq_low_bits((walk->grid.size + 1) / 2);
    while (resume && self->depth < walk->grid.size)
        place(self, walk->columns[self->depth]);
    self->phase = resume ? LEAVING : ARRIVING;
}

const nq_walk_type nq_ordered_walk = {sizeof(ordered_walk), start, next};
