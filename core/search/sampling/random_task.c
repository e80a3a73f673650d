// There are two ways to draw. The exact way collects all solutions and picks among them. The
// approximate way runs a Metropolis chain for each draw: every path proposes its solution, which
// replaces the present one with a chance of the ratio of their weights. That cancels the paths'
// preference for some solutions, more fully the longer the chain is.
//
// The first chain decides the way. It stops at checkpoints, and unless its weights show that there
// are too many solutions, collecting then gets a turn. That also ends the task on a board without a
// solution, where no chain would. Checkpoints go by nominal time, so the way never depends on the
// threads or on the limit.
#include "search/sampling/random_task.h"

#include "allocate.h"
#include "random.h"
#include "search/sampling/all_solutions.h"
#include "search/sampling/sampler.h"
#include "search/sampling/weight_sums.h"

#include <math.h>
#include <string.h>

enum {
    QUEUE_CAPACITY = 256,
    COLLECT_FIRST_ROWS = 12,
    FIRST_CHECKPOINT_NANOS = 5000000,   // each later one is twice as far
    LEAST_COLLECTING_NANOS = 100000000, // several times what n = 12 needs
    COLLECTING_SHARE = 4,               // its time beyond that, over the paths' time
};

// While `piece` is out, it owns `all` and `collecting_spent`.
typedef struct {
    nq_task task;
    nq_piece piece; // collects
    nq_problem *problem;
    nq_status status;
    uint64_t random;
    uint64_t draws_left;
    uint16_t *queue; // draws, written as in a sample
    size_t queued, first_unread;
    nq_lines seen; // for checking them

    enum { UNDECIDED, EXACT, APPROXIMATE } way;
    double next_checkpoint;
    nq_all_solutions all;
    nq_nanos collecting_spent, collecting_granted;
    bool collecting_has_turn, piece_is_out;
    double collecting_steps;

    nq_sampler sampler;
    nq_weight_sums sums;
    uint32_t chain_length, proposals;
    double log_weight; // of `columns`
    uint16_t *columns; // the chain's present solution
} random_task;

static void propose(random_task *self, const nq_sample *sample) {
    nq_add_sample(&self->sums, sample);
    if (isinf(sample->log_weight))
        return;
    if (self->proposals++ &&
        nq_random_fraction(&self->random) >= exp(sample->log_weight - self->log_weight))
        return;
    self->log_weight = sample->log_weight;
    memcpy(self->columns, sample->columns, self->problem->open_rows * sizeof *self->columns);
}

static bool chain_is_complete(const random_task *self) {
    return self->proposals == self->chain_length;
}

static void pass_checkpoint(random_task *self) {
    nq_estimate solutions = nq_mean_weight(&self->sums);
    if (solutions.hits && solutions.log10 > log10(NQ_MOST_COLLECTED)) {
        self->way = APPROXIMATE;
        return;
    }
    self->next_checkpoint = fmax(2 * self->sums.spent, FIRST_CHECKPOINT_NANOS);
    self->collecting_granted =
        LEAST_COLLECTING_NANOS + COLLECTING_SHARE * (nq_nanos)self->sums.spent;
    self->collecting_has_turn = true;
}

// Uses the samples that have come, up to the end of a chain or a checkpoint.
static void advance_chain(random_task *self) {
    const nq_sample *sample;
    while (self->way != EXACT && !self->collecting_has_turn && !chain_is_complete(self) &&
           (sample = nq_next_sample(&self->sampler))) {
        propose(self, sample);
        if (self->way == UNDECIDED &&
            (chain_is_complete(self) || self->sums.spent >= self->next_checkpoint))
            pass_checkpoint(self);
    }
}

static bool wants_draw(const random_task *self) {
    return self->status == NQ_OK && self->draws_left && self->queued < QUEUE_CAPACITY;
}

// False if the next draw needs more work.
static bool make_draw(random_task *self, uint16_t *columns) {
    size_t rows = self->problem->open_rows;
    if (self->way == EXACT) {
        const uint8_t *solution =
            self->all.solutions + nq_random_below(&self->random, self->all.count) * rows;
        for (size_t row = 0; row < rows; row++)
            columns[row] = solution[row];
        return true;
    }
    advance_chain(self);
    if (self->way != APPROXIMATE || !chain_is_complete(self))
        return false;
    memcpy(columns, self->columns, rows * sizeof *columns);
    self->proposals = 0;
    return true;
}

static void fill_queue(random_task *self) {
    while (wants_draw(self) &&
           make_draw(self, self->queue + self->queued * self->problem->open_rows)) {
        self->queued++;
        self->draws_left--;
    }
}

static nq_piece *next_piece(random_task *self) {
    if (self->collecting_has_turn) {
        bool was_out = self->piece_is_out;
        self->piece_is_out = true;
        return was_out ? NULL : &self->piece;
    }
    nq_piece *piece = nq_sampler_take(&self->sampler);
    self->status = self->sampler.status;
    return piece;
}

static bool has_pieces_out(const random_task *self) {
    return self->piece_is_out || self->sampler.pieces_out;
}

static nq_state take(nq_task *task, nq_piece **piece) {
    random_task *self = (random_task *)task;
    if (self->first_unread == self->queued)
        self->first_unread = self->queued = 0;
    fill_queue(self);
    nq_piece *taken = wants_draw(self) ? next_piece(self) : NULL;
    if (taken) {
        *piece = taken;
        return NQ_READY;
    }
    if (has_pieces_out(self))
        return NQ_WAIT;
    return self->status != NQ_OK ? NQ_FAILED : self->queued ? NQ_READ : NQ_DONE;
}

static void run(nq_piece *piece, unsigned steps) {
    random_task *self = (random_task *)piece->task;
    nq_nanos turn = self->collecting_granted - self->collecting_spent;
    nq_nanos granted = nq_nanos_in(steps) < turn ? nq_nanos_in(steps) : turn, time_left = granted;
    nq_collect_solutions(&self->all, &time_left);
    self->collecting_spent += granted - time_left;
}

static void end_collecting_piece(random_task *self) {
    const nq_all_solutions *all = &self->all;
    self->piece_is_out = false;
    self->status = all->status;
    self->collecting_steps = nq_steps_in((double)self->collecting_spent);
    self->collecting_has_turn =
        all->state == NQ_COLLECTING && self->collecting_spent < self->collecting_granted;
    if (all->state == NQ_COLLECTED_ALL) {
        self->way = EXACT;
        self->draws_left = all->count ? self->draws_left : 0;
    } else if (all->state == NQ_GAVE_UP ||
               (!self->collecting_has_turn && chain_is_complete(self))) {
        self->way = APPROXIMATE;
    }
}

static void give(nq_task *task, nq_piece *piece) {
    random_task *self = (random_task *)task;
    if (piece == &self->piece)
        end_collecting_piece(self);
    else
        nq_sampler_give(&self->sampler, piece);
}

// False if the draw is not a solution.
static bool expand_draw(random_task *self, const uint16_t *draw, uint32_t *columns) {
    const nq_problem *problem = self->problem;
    const nq_square *open_lines = self->sampler.start.open_lines;
    if (problem->given)
        memcpy(columns, problem->given, problem->n * sizeof *columns);
    for (uint32_t row = 0; row < problem->open_rows; row++)
        columns[open_lines[row].row] = open_lines[draw[row]].column;
    nq_lines_clear(&self->seen);
    return nq_check_rows(problem, columns, 0, problem->n, &self->seen);
}

static size_t read_draws(nq_task *task, uint32_t *columns, size_t max_solutions) {
    random_task *self = (random_task *)task;
    const nq_problem *problem = self->problem;
    size_t moved = 0;
    while (self->status == NQ_OK && moved < max_solutions && self->first_unread < self->queued) {
        const uint16_t *draw = self->queue + self->first_unread++ * problem->open_rows;
        if (expand_draw(self, draw, columns + moved * problem->n))
            moved++;
        else
            self->status = NQ_INTERNAL;
    }
    return moved;
}

// Until the first path reaches a solution, it assumes that the next one will.
static double steps_left(const random_task *self) {
    const nq_weight_sums *sums = &self->sums;
    double each = sums->spent / fmax((double)sums->hits, 1);
    if (!sums->hits)
        each = fmax(each, (double)nq_path_nanos(&self->sampler.pilot));
    return nq_steps_in(each * ((double)self->draws_left * self->chain_length - self->proposals));
}

static nq_progress report(const nq_task *task) {
    const random_task *self = (const random_task *)task;
    nq_progress progress = {.status = self->status,
                            .steps_done = self->sampler.steps_done + self->collecting_steps,
                            .parallel = self->way == APPROXIMATE};
    if (self->way == APPROXIMATE && self->sampler.is_ready)
        progress.steps_total = progress.steps_done + steps_left(self);
    if (self->way == EXACT) {
        progress.uniform = progress.count_known = true;
        progress.count.low = self->all.count;
    }
    return progress;
}

static void close_task(nq_task *task) {
    random_task *self = (random_task *)task;
    nq_all_solutions_destroy(&self->all);
    nq_sampler_destroy(&self->sampler);
    nq_problem_free(self->problem);
    nq_free(self->queue);
    nq_free(self->columns);
    nq_free(self->seen.bits);
    nq_free(self);
}

nq_status nq_random_open(nq_random_tuning tuning, const nq_query *query, nq_problem *problem,
                         nq_task **task) {
    static const nq_task_type type = {take, run, give, read_draws, report, close_task};
    random_task *self = nq_allocate(query->budget, 1, sizeof *self);
    if (!self) {
        nq_problem_free(problem);
        return NQ_NO_MEMORY;
    }
    size_t rows = problem->open_rows;
    self->task.type = &type;
    self->piece.task = &self->task;
    self->all.problem = self->problem = problem;
    self->random = ~(uint64_t)query->seed; // another sequence than the one that seeds the paths
    self->draws_left = query->limit ? query->limit : 1;
    self->chain_length = tuning.chain_length;
    self->next_checkpoint = FIRST_CHECKPOINT_NANOS;
    self->sampler.end = UINT64_MAX;
    self->queue = nq_allocate(query->budget, QUEUE_CAPACITY * rows, sizeof *self->queue);
    self->columns = nq_allocate(query->budget, rows, sizeof *self->columns);
    if (!self->queue || !self->columns || !nq_lines_create(&self->seen, query->n, query->budget) ||
        !nq_sampler_create(&self->sampler, problem, query->seed)) {
        close_task(&self->task);
        return NQ_NO_MEMORY;
    }
    if (!tuning.may_collect)
        self->way = APPROXIMATE;
    else if (rows <= COLLECT_FIRST_ROWS || rows > NQ_MAX_OPEN_ROWS) // a quick turn either way
        pass_checkpoint(self);
    *task = &self->task;
    return NQ_OK;
}
