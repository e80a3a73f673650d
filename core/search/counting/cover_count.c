// Subtrees differ in size by orders of magnitude, so no split made in advance is even. Instead,
// whoever takes the last idle piece first splits it, and leaves a part for the next thread.
#include "search/counting/cover_count.h"

#include "allocate.h"
#include "search/exact_cover.h"
#include "symmetry.h"
#include "task.h"
#include "wide_count.h"

typedef struct count_piece {
    nq_piece piece;
    struct count_piece *next_idle;
    bool unique, ended;
    uint64_t found; // since it was taken
    nq_nanos spent;
    nq_cover cover;
} count_piece;

typedef struct {
    nq_task task;
    const nq_budget *budget;
    count_piece *idle;
    size_t pieces_out;
    nq_wide count;
    double steps_done;
    nq_status status;
} count_task;

static count_piece *add_piece(count_task *self, bool unique) {
    count_piece *piece = nq_allocate(self->budget, 1, sizeof *piece);
    if (!piece) {
        self->status = NQ_NO_MEMORY;
        return NULL;
    }
    piece->piece.task = &self->task;
    piece->unique = unique;
    piece->next_idle = self->idle;
    return self->idle = piece;
}

static nq_state take(nq_task *task, nq_piece **piece) {
    count_task *self = (count_task *)task;
    count_piece *taken = self->idle;
    if (!taken || self->status != NQ_OK)
        return self->pieces_out ? NQ_WAIT : self->status == NQ_OK ? NQ_DONE : NQ_FAILED;
    self->idle = taken->next_idle;
    if (!self->idle && nq_cover_can_split(&taken->cover) && add_piece(self, taken->unique))
        nq_cover_split(&taken->cover, &self->idle->cover);
    self->pieces_out++;
    *piece = &taken->piece;
    return NQ_READY;
}

static void run(nq_piece *piece, unsigned steps) {
    count_piece *self = (count_piece *)piece;
    nq_cover *cover = &self->cover;
    nq_nanos granted = nq_nanos_in(steps), time_left = granted;
    nq_outcome outcome;
    while ((outcome = nq_cover_next(cover, &time_left)) == NQ_FOUND)
        self->found += !self->unique || nq_is_least_image(cover->columns, cover->board->size);
    self->ended = outcome == NQ_ENDED;
    self->spent += granted - time_left;
}

static void give(nq_task *task, nq_piece *piece) {
    count_task *self = (count_task *)task;
    count_piece *given = (count_piece *)piece;
    self->pieces_out--;
    self->count += given->found;
    self->steps_done += nq_steps_in((double)given->spent);
    if (given->ended) {
        nq_free(given);
        return;
    }
    given->found = 0;
    given->spent = 0;
    given->next_idle = self->idle;
    self->idle = given;
}

static nq_progress report(const nq_task *task) {
    const count_task *self = (const count_task *)task;
    bool done = self->status == NQ_OK && !self->idle && !self->pieces_out;
    return (nq_progress){.status = self->status,
                         .steps_done = self->steps_done,
                         .parallel = true,
                         .count_known = done,
                         .count = nq_count_of(done ? self->count : 0)};
}

static void close_task(nq_task *task) {
    count_task *self = (count_task *)task;
    while (self->idle) {
        count_piece *next = self->idle->next_idle;
        nq_free(self->idle);
        self->idle = next;
    }
    nq_free(self);
}

static const nq_task_type task_type = {take, run, give, NULL, report, close_task};

nq_status nq_cover_count_open(const nq_reduced_board *board, bool unique, const nq_budget *budget,
                              nq_task **task) {
    count_task *self = nq_allocate(budget, 1, sizeof *self);
    if (!self)
        return NQ_NO_MEMORY;
    *self = (count_task){.task = {&task_type}, .budget = budget};
    if (!add_piece(self, unique)) {
        nq_free(self);
        return NQ_NO_MEMORY;
    }
    nq_subtree all = nq_whole_tree(board);
    nq_nanos negligible = 0;
    nq_cover_start(&self->idle->cover, &all, 0, &negligible);
    *task = &self->task;
    return NQ_OK;
}
