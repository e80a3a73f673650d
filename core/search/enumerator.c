#include "search/enumerator.h"

#include "allocate.h"
#include "symmetry.h"
#include "wide_count.h"

#include <math.h>
#include <string.h>

enum { QUEUE_CAPACITY = 4096, FEWEST_FOR_PACE = 1000 };

// While the piece is out, it owns everything but `piece_is_out` and `progress`.
typedef struct {
    nq_task task;
    nq_piece piece;
    const nq_enumerator_type *type;
    nq_enumerator *enumerator;
    bool counting, resumed, ended;
    uint64_t found;
    uint64_t room;  // what is left of the limit
    uint8_t *queue; // solutions of the reduced board
    size_t queued, first_unread;
    bool piece_is_out, in_subcount;
    nq_progress progress;
} enumerator_task;

static nq_state take(nq_task *task, nq_piece **piece) {
    enumerator_task *self = (enumerator_task *)task;
    if (self->piece_is_out)
        return NQ_WAIT;
    if (self->in_subcount) {
        nq_state state = nq_take(self->enumerator->subcount, piece);
        if (state != NQ_DONE)
            return state;
        self->in_subcount = false;
        self->enumerator->steps_done += nq_report(self->enumerator->subcount).steps_done;
        self->progress.steps_done = self->enumerator->steps_done;
    }
    if (self->progress.status != NQ_OK)
        return NQ_FAILED;
    if (self->first_unread < self->queued)
        return NQ_READ;
    if (self->ended || !self->room)
        return NQ_DONE;
    self->queued = self->first_unread = 0;
    self->piece_is_out = true;
    *piece = &self->piece;
    return NQ_READY;
}

static void accept_solution(enumerator_task *self) {
    nq_enumerator *enumerator = self->enumerator;
    self->found++;
    if (self->counting)
        return;
    if (enumerator->skip) {
        enumerator->skip--;
        return;
    }
    memcpy(self->queue + self->queued++ * enumerator->board.size, enumerator->columns,
           enumerator->board.size);
    self->room--;
}

static void run(nq_piece *piece, unsigned steps) {
    enumerator_task *self = (enumerator_task *)piece->task;
    nq_enumerator *enumerator = self->enumerator;
    nq_nanos granted = nq_nanos_in(steps);
    enumerator->time_left = granted;
    while (!self->ended && self->room && self->queued < QUEUE_CAPACITY) {
        nq_outcome outcome = self->type->next(enumerator);
        self->ended = outcome == NQ_ENDED || enumerator->status != NQ_OK;
        if (outcome != NQ_FOUND)
            break;
        if (!enumerator->unique || nq_is_least_image(enumerator->columns, enumerator->board.size))
            accept_solution(self);
    }
    enumerator->steps_done += nq_steps_in((double)(granted - enumerator->time_left));
}

// Once 1% of the expected solutions have come, their rate predicts better than the first forecast.
static double forecast(const enumerator_task *self) {
    const nq_enumerator *enumerator = self->enumerator;
    double found = (double)self->found;
    if (enumerator->expected > 0 && found >= fmax(FEWEST_FOR_PACE, enumerator->expected / 100))
        return enumerator->steps_done * enumerator->expected / found;
    return enumerator->steps_total;
}

static void give(nq_task *task, nq_piece *piece) {
    enumerator_task *self = (enumerator_task *)task;
    nq_enumerator *enumerator = self->enumerator;
    if (piece != &self->piece) {
        nq_give(enumerator->subcount, piece);
        return;
    }
    bool exhausted = self->ended && enumerator->status == NQ_OK;
    self->piece_is_out = false;
    self->in_subcount = enumerator->subcount != NULL;
    self->progress = (nq_progress){.status = enumerator->status,
                                   .steps_done = enumerator->steps_done,
                                   .steps_total = forecast(self),
                                   .exhausted = exhausted,
                                   .count_known = exhausted && !self->resumed,
                                   .squares_tried = enumerator->squares_tried,
                                   .checks = enumerator->checks};
    if (self->progress.count_known)
        self->progress.count = nq_count_of(nq_widen(enumerator->jumped) + self->found);
}

static size_t read_queue(nq_task *task, uint32_t *columns, size_t max_solutions) {
    enumerator_task *self = (enumerator_task *)task;
    const nq_enumerator *enumerator = self->enumerator;
    size_t moved = 0;
    while (!self->piece_is_out && moved < max_solutions && self->first_unread < self->queued)
        nq_expand_solution(&enumerator->board, enumerator->problem,
                           self->queue + self->first_unread++ * enumerator->board.size,
                           columns + moved++ * enumerator->problem->n);
    return moved;
}

static nq_progress report(const nq_task *task) {
    const enumerator_task *self = (const enumerator_task *)task;
    nq_progress progress = self->progress;
    if (self->in_subcount) {
        nq_progress subcount = nq_report(self->enumerator->subcount);
        if (self->counting && subcount.steps_total > 0)
            progress.steps_total =
                progress.steps_done + subcount.steps_total + self->enumerator->steps_after_subcount;
        progress.status = subcount.status;
        progress.steps_done += subcount.steps_done;
        progress.parallel = subcount.parallel || self->enumerator->steps_after_subcount > 0;
    }
    if (progress.steps_total > 0)
        progress.steps_total = progress.exhausted ? progress.steps_done
                                                  : fmax(progress.steps_total, progress.steps_done);
    return progress;
}

static void close_task(nq_task *task) {
    enumerator_task *self = (enumerator_task *)task;
    nq_close(self->enumerator->subcount);
    nq_reduced_board_destroy(&self->enumerator->board);
    nq_problem_free(self->enumerator->problem);
    nq_free(self->enumerator);
    nq_free(self->queue);
    nq_free(self);
}

static const nq_task_type task_type = {take, run, give, read_queue, report, close_task};

static nq_status prepare_listing(enumerator_task *self, const nq_query *query) {
    nq_enumerator *enumerator = self->enumerator;
    enumerator->skip = query->offset;
    if (query->limit) {
        self->room = query->limit;
        enumerator->wanted = (double)query->offset + (double)query->limit;
    }
    if (query->after) {
        nq_status status = nq_check_solution(enumerator->problem, query->after);
        if (status != NQ_OK)
            return status;
        nq_reduce_solution(&enumerator->board, query->after, enumerator->columns);
        if (enumerator->unique && !nq_is_least_image(enumerator->columns, enumerator->board.size))
            return NQ_INVALID;
        self->resumed = true;
        enumerator->wanted = 0;
    }
    size_t capacity = self->room < QUEUE_CAPACITY ? (size_t)self->room : QUEUE_CAPACITY;
    self->queue = nq_allocate(query->budget, capacity, enumerator->board.size);
    return self->queue ? NQ_OK : NQ_NO_MEMORY;
}

nq_status nq_enumerator_open(const nq_enumerator_type *type, const nq_query *query,
                             nq_problem *problem, nq_task **task) {
    enumerator_task *self = nq_allocate(query->budget, 1, sizeof *self);
    nq_enumerator *enumerator = nq_allocate(query->budget, 1, type->size);
    if (!self || !enumerator) {
        nq_free(self);
        nq_free(enumerator);
        nq_problem_free(problem);
        return NQ_NO_MEMORY;
    }
    *self = (enumerator_task){.task = {&task_type},
                              .piece = {&self->task},
                              .type = type,
                              .enumerator = enumerator,
                              .counting = query->goal == NQ_COUNT,
                              .room = UINT64_MAX};
    *enumerator = (nq_enumerator){
        .problem = problem, .unique = query->unique, .kernel = query->kernel, .wanted = INFINITY};
    nq_status status = nq_reduced_board_create(&enumerator->board, problem) ? NQ_OK : NQ_NO_MEMORY;
    if (status == NQ_OK && !self->counting)
        status = prepare_listing(self, query);
    if (status != NQ_OK) {
        close_task(&self->task);
        return status;
    }
    if (type->start)
        type->start(enumerator, self->resumed);
    *task = &self->task;
    return NQ_OK;
}

void *nq_enumerator_of(nq_task *task) {
    return ((enumerator_task *)task)->enumerator;
}

nq_count nq_finish_subcount(nq_enumerator *enumerator) {
    nq_count count = nq_report(enumerator->subcount).count;
    nq_close(enumerator->subcount);
    enumerator->subcount = NULL;
    return count;
}
