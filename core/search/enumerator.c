#include "search/enumerator.h"

#include "allocate.h"
#include "symmetry.h"
#include "wide_count.h"

#include <math.h>
#include <string.h>

enum { QUEUE_CAPACITY = 4096, FAIR_SAMPLE = 1000 };

// While the piece is out, it owns everything but `piece_is_out` and `progress`.
typedef struct {
    nq_task task;
    nq_piece piece;
    const nq_walk_type *type;
    nq_walk *walk;
    bool counting, resumed, ended;
    uint64_t found;
    uint64_t room;  // what is left of the limit
    uint8_t *queue; // solutions of the grid
    size_t queued, first_unread;
    bool piece_is_out, helping;
    nq_progress progress;
} walk_task;

static nq_state take(nq_task *task, nq_piece **piece) {
    walk_task *self = (walk_task *)task;
    if (self->piece_is_out)
        return NQ_WAIT;
    if (self->helping) {
        nq_state state = nq_take(self->walk->helper, piece);
        if (state != NQ_DONE)
            return state;
        self->helping = false;
        self->walk->steps_done += nq_report(self->walk->helper).steps_done;
        self->progress.steps_done = self->walk->steps_done;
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

static void accept_solution(walk_task *self) {
    nq_walk *walk = self->walk;
    self->found++;
    if (self->counting)
        return;
    if (walk->skip) {
        walk->skip--;
        return;
    }
    memcpy(self->queue + self->queued++ * walk->grid.size, walk->columns, walk->grid.size);
    self->room--;
}

static void run(nq_piece *piece, unsigned steps) {
    walk_task *self = (walk_task *)piece->task;
    nq_walk *walk = self->walk;
    nq_ticks granted = nq_ticks_for(steps);
    walk->balance = granted;
    while (!self->ended && self->room && self->queued < QUEUE_CAPACITY) {
        nq_outcome outcome = self->type->next(walk);
        self->ended = outcome == NQ_ENDED || walk->status != NQ_OK;
        if (outcome != NQ_FOUND)
            break;
        if (!walk->unique || nq_is_least_image(walk->columns, walk->grid.size))
            accept_solution(self);
    }
    walk->steps_done += nq_steps_in((double)(granted - walk->balance));
}

// Once a fair part of the expected solutions has come, their pace beats the walk's own estimate.
static double estimate(const walk_task *self) {
    const nq_walk *walk = self->walk;
    double found = (double)self->found;
    if (walk->expected > 0 && found >= fmax(FAIR_SAMPLE, walk->expected / 100))
        return walk->steps_done * walk->expected / found;
    return walk->steps_total;
}

static void give(nq_task *task, nq_piece *piece) {
    walk_task *self = (walk_task *)task;
    nq_walk *walk = self->walk;
    if (piece != &self->piece) {
        nq_give(walk->helper, piece);
        return;
    }
    bool exhausted = self->ended && walk->status == NQ_OK;
    self->piece_is_out = false;
    self->helping = walk->helper != NULL;
    self->progress = (nq_progress){.status = walk->status,
                                   .steps_done = walk->steps_done,
                                   .steps_total = estimate(self),
                                   .exhausted = exhausted,
                                   .count_known = exhausted && !self->resumed};
    if (self->progress.count_known)
        self->progress.count = nq_count_of(nq_widen(walk->jumped) + self->found);
}

static size_t read_queue(nq_task *task, uint32_t *columns, size_t max_solutions) {
    walk_task *self = (walk_task *)task;
    const nq_walk *walk = self->walk;
    size_t moved = 0;
    while (!self->piece_is_out && moved < max_solutions && self->first_unread < self->queued)
        nq_grid_expand(&walk->grid, walk->problem,
                       self->queue + self->first_unread++ * walk->grid.size,
                       columns + moved++ * walk->problem->n);
    return moved;
}

static nq_progress report(const nq_task *task) {
    const walk_task *self = (const walk_task *)task;
    nq_progress progress = self->progress;
    if (self->helping) {
        nq_progress helper = nq_report(self->walk->helper);
        if (self->counting && helper.steps_total > 0)
            progress.steps_total = progress.steps_done + helper.steps_total;
        progress.status = helper.status;
        progress.steps_done += helper.steps_done;
        progress.parallel = helper.parallel;
    }
    if (progress.steps_total > 0)
        progress.steps_total = progress.exhausted ? progress.steps_done
                                                  : fmax(progress.steps_total, progress.steps_done);
    return progress;
}

static void close_task(nq_task *task) {
    walk_task *self = (walk_task *)task;
    nq_close(self->walk->helper);
    nq_grid_destroy(&self->walk->grid);
    nq_problem_free(self->walk->problem);
    nq_free(self->walk);
    nq_free(self->queue);
    nq_free(self);
}

static const nq_task_type task_type = {take, run, give, read_queue, report, close_task};

static nq_status prepare_listing(walk_task *self, const nq_query *query) {
    nq_walk *walk = self->walk;
    walk->skip = query->offset;
    if (query->limit) {
        self->room = query->limit;
        walk->wanted = (double)query->offset + (double)query->limit;
    }
    if (query->after) {
        nq_status status = nq_check_solution(walk->problem, query->after);
        if (status != NQ_OK)
            return status;
        nq_grid_compact(&walk->grid, query->after, walk->columns);
        if (walk->unique && !nq_is_least_image(walk->columns, walk->grid.size))
            return NQ_INVALID;
        self->resumed = true;
        walk->wanted = 0;
    }
    size_t capacity = self->room < QUEUE_CAPACITY ? (size_t)self->room : QUEUE_CAPACITY;
    self->queue = nq_allocate(query->budget, capacity, walk->grid.size);
    return self->queue ? NQ_OK : NQ_NO_MEMORY;
}

nq_status nq_walk_open(const nq_walk_type *type, const nq_query *query, nq_problem *problem,
                       nq_task **task) {
    walk_task *self = nq_allocate(query->budget, 1, sizeof *self);
    nq_walk *walk = nq_allocate(query->budget, 1, type->size);
    if (!self || !walk) {
        nq_free(self);
        nq_free(walk);
        nq_problem_free(problem);
        return NQ_NO_MEMORY;
    }
    *self = (walk_task){.task = {&task_type},
                        .piece = {&self->task},
                        .type = type,
                        .walk = walk,
                        .counting = query->goal == NQ_COUNT,
                        .room = UINT64_MAX};
    *walk = (nq_walk){
        .problem = problem, .unique = query->unique, .kernel = query->kernel, .wanted = INFINITY};
    nq_status status = nq_grid_create(&walk->grid, problem) ? NQ_OK : NQ_NO_MEMORY;
    if (status == NQ_OK && !self->counting)
        status = prepare_listing(self, query);
    if (status != NQ_OK) {
        close_task(&self->task);
        return status;
    }
    if (type->start)
        type->start(walk, self->resumed);
    *task = &self->task;
    return NQ_OK;
}

nq_count nq_walk_collect(nq_walk *walk) {
    nq_count count = nq_report(walk->helper).count;
    nq_close(walk->helper);
    walk->helper = NULL;
    return count;
}
