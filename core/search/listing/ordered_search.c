// Lists solutions in lexicographic order.
//
// The order forces the search to fill rows from the top, which on a large or tight board wanders
// for ages in subtrees that hold nothing. So before it enters a subtree it asks the exact-cover
// search, which may branch anywhere, whether a solution lies there. The last rows are too small to
// be worth the question, and go to last_rows.c.
#include "search/find_one/restarting_search.h"
#include "search/listing/last_rows.h"
#include "search/listing/listing_start.h"
#include "search/listing/offset_jump.h"

#include <string.h>

enum { TOO_FEW_TO_JUMP = 12 /* rows */ };

// What the enumerator is doing with the subtree at `depth`. For STARTING, see listing_start.h.
typedef enum {
    STARTING,
    ARRIVING,
    LOOKING_AHEAD,
    ENTERING,
    IN_LAST_ROWS,
    BRANCHING,
    LEAVING
} phase;

typedef struct {
    nq_enumerator enumerator;
    phase phase;
    unsigned depth; // rows with a queen
    // The last solution that looking ahead found. While the enumerator follows it, it need not look
    // again.
    uint8_t witness[NQ_MASK_BITS];
    bool has_witness;
    nq_listing_start start;
    nq_level levels[NQ_MASK_BITS + 1];
    nq_offset_jump jump;
    nq_restarting_search look_ahead;
    nq_last_rows last_rows;
} ordered_search;

static nq_subtree current_subtree(const ordered_search *self) {
    return nq_subtree_at(&self->enumerator, &self->levels[self->depth]);
}

static void place(ordered_search *self, unsigned column) {
    nq_level *level = &self->levels[self->depth++];
    nq_descend(&self->enumerator, level, column, level + 1);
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
    nq_jump_choice choice =
        self->depth ? nq_consider_jump(&self->jump, enumerator, &subtree) : NQ_ENTER;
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
    return BRANCHING;
}

static phase branch(ordered_search *self) {
    nq_mask untried = self->levels[self->depth].untried;
    if (!untried)
        return LEAVING;
    place(self, nq_lowest(untried));
    return ARRIVING;
}

static nq_outcome search(ordered_search *self) {
    nq_enumerator *enumerator = &self->enumerator;
    while (enumerator->time_left > 0) {
        switch (self->phase) {
        case STARTING:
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

// Sets the search to go on after the solution in the enumerator's columns.
static void resume_after_solution(ordered_search *self) {
    self->depth = 0;
    while (self->depth < self->enumerator.board.size)
        place(self, self->enumerator.columns[self->depth]);
    self->phase = LEAVING;
}

static nq_outcome next(nq_enumerator *enumerator) {
    ordered_search *self = (ordered_search *)enumerator;
    if (self->phase == STARTING) {
        nq_outcome outcome = nq_start_listing(&self->start, enumerator);
        if (outcome != NQ_FOUND)
            return outcome;
        self->phase = ARRIVING;
    }
    nq_outcome outcome = search(self);
    if (outcome == NQ_FOUND && self->start.is_mirrored && !enumerator->skip) {
        self->start.is_mirrored = false;
        for (unsigned row = 0, size = enumerator->board.size; row < size; row++)
            enumerator->columns[row] = (uint8_t)(size - 1 - enumerator->columns[row]);
        resume_after_solution(self);
    }
    return outcome;
}

static void start(nq_enumerator *enumerator, bool resume) {
    ordered_search *self = (ordered_search *)enumerator;
    nq_top_level(enumerator, self->levels);
    if (resume)
        resume_after_solution(self);
}

const nq_enumerator_type nq_ordered_search = {sizeof(ordered_search), start, next};
