#include "search/find_one/one_task.h"

#include "allocate.h"
#include "search/find_one/local_search.h"
#include "search/find_one/restarting_search.h"
#include "symmetry.h"
#include "task.h"

#include <string.h>

enum { ROWS_AT_ONCE = 1024, ROW_NANOS = 8 };

// In order. For `unique`, the queens are written once to find their least image, and again as that.
typedef enum { SEARCHING, COPYING_GIVEN, WRITING, CHECKING, UNREAD, FINISHED } stage;

typedef struct {
    nq_reduced_board board;
    nq_restarting_search search;
    nq_square queens[NQ_MASK_BITS];
} exact_search;

typedef struct {
    nq_task task;
    nq_piece piece;
    nq_problem *problem;
    exact_search *exact; // or NULL, for `local`
    nq_local_search local;

    stage stage;
    uint32_t position; // within the stage
    const nq_square *queens;
    uint32_t queen_count;
    unsigned symmetry;
    uint32_t *columns;
    uint32_t *rows; // the inverse of `columns`, until the least image is known
    nq_lines seen;
    nq_progress working; // the piece's own copy of `progress`

    bool piece_is_out;
    nq_progress progress;
} one_task;

static nq_outcome search(one_task *self, nq_nanos *time_left) {
    exact_search *exact = self->exact;
    if (!exact) {
        self->queens = self->local.slots;
        self->queen_count = self->problem->open_rows;
        return nq_local_run(&self->local, time_left);
    }
    self->queens = exact->queens;
    self->queen_count = exact->board.size;
    nq_outcome outcome = nq_restarting_run(&exact->search, time_left);
    for (unsigned row = 0; outcome == NQ_FOUND && row < exact->board.size; row++)
        exact->queens[row] =
            (nq_square){exact->board.rows[row], exact->board.columns[exact->search.columns[row]]};
    return outcome;
}

// This also touches the new arrays' pages a few at a time. Otherwise the scattered writes of the
// next stage would fault them all in within one piece.
static void copy_given(one_task *self, uint32_t begin, uint32_t end) {
    for (uint32_t row = begin; row < end; row++) {
        self->columns[row] = nq_given_column(self->problem, row);
        if (self->rows)
            self->rows[row] = NQ_NO_QUEEN;
    }
}

static void write_queens(one_task *self, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) {
        nq_square queen = nq_image_of(self->queens[i], self->symmetry, self->problem->n);
        self->columns[queen.row] = queen.column;
        if (self->rows)
            self->rows[queen.column] = queen.row;
    }
}

static stage stage_after(one_task *self) {
    if (self->stage != WRITING || !self->rows)
        return self->stage + 1;
    self->symmetry = nq_least_symmetry(self->columns, self->rows, self->problem->n);
    nq_free(self->rows);
    self->rows = NULL;
    return WRITING;
}

// A part of one of the stages that go through the whole board.
static void process_rows(one_task *self, nq_nanos *time_left) {
    const nq_problem *problem = self->problem;
    uint32_t total = self->stage == WRITING ? self->queen_count : problem->n;
    uint32_t begin = self->position,
             end = begin + ROWS_AT_ONCE < total ? begin + ROWS_AT_ONCE : total;
    if (self->stage == COPYING_GIVEN)
        copy_given(self, begin, end);
    else if (self->stage == WRITING)
        write_queens(self, begin, end);
    else if (!nq_check_rows(problem, self->columns, begin, end, &self->seen))
        self->working.status = NQ_INTERNAL;
    *time_left -= ROW_NANOS * (nq_nanos)(end - begin);
    self->position = end < total ? end : 0;
    if (self->working.status != NQ_OK)
        self->stage = FINISHED;
    else if (end == total)
        self->stage = stage_after(self);
}

static void run(nq_piece *piece, unsigned steps) {
    one_task *self = (one_task *)piece->task;
    nq_nanos granted = nq_nanos_in(steps), time_left = granted;
    if (self->stage == SEARCHING) {
        nq_outcome outcome = search(self, &time_left);
        if (outcome != NQ_PAUSED)
            self->stage = outcome == NQ_FOUND ? COPYING_GIVEN : FINISHED;
        self->working.exhausted = self->working.count_known = outcome == NQ_ENDED;
    }
    while (self->stage > SEARCHING && self->stage < UNREAD && time_left > 0)
        process_rows(self, &time_left);
    self->working.steps_done += nq_steps_in((double)(granted - time_left));
}

static nq_state take(nq_task *task, nq_piece **piece) {
    one_task *self = (one_task *)task;
    if (self->piece_is_out)
        return NQ_WAIT;
    if (self->stage == UNREAD)
        return NQ_READ;
    if (self->stage == FINISHED)
        return self->progress.status == NQ_OK ? NQ_DONE : NQ_FAILED;
    self->piece_is_out = true;
    *piece = &self->piece;
    return NQ_READY;
}

static void give(nq_task *task, nq_piece *piece) {
    (void)piece;
    one_task *self = (one_task *)task;
    self->piece_is_out = false;
    self->progress = self->working;
}

static size_t read_solution(nq_task *task, uint32_t *columns, size_t max_solutions) {
    one_task *self = (one_task *)task;
    if (self->piece_is_out || self->stage != UNREAD || !max_solutions)
        return 0;
    memcpy(columns, self->columns, self->problem->n * sizeof *columns);
    self->stage = FINISHED;
    return 1;
}

static nq_progress report(const nq_task *task) {
    return ((const one_task *)task)->progress;
}

static void close_task(nq_task *task) {
    one_task *self = (one_task *)task;
    if (self->exact)
        nq_reduced_board_destroy(&self->exact->board);
    nq_free(self->exact);
    nq_local_destroy(&self->local);
    nq_free(self->columns);
    nq_free(self->rows);
    nq_free(self->seen.bits);
    nq_problem_free(self->problem);
    nq_free(self);
}

static const nq_task_type task_type = {take, run, give, read_solution, report, close_task};

static bool prepare_exact(one_task *self, uint32_t seed) {
    self->exact = nq_allocate(self->problem->budget, 1, sizeof *self->exact);
    if (!self->exact || !nq_reduced_board_create(&self->exact->board, self->problem))
        return false;
    nq_subtree all = nq_whole_tree(&self->exact->board);
    nq_nanos negligible = 0;
    nq_restarting_start(&self->exact->search, &all, seed, &negligible);
    return true;
}

nq_status nq_one_open(nq_one_method method, const nq_query *query, nq_problem *problem,
                      nq_task **task) {
    one_task *self = nq_allocate(query->budget, 1, sizeof *self);
    if (!self) {
        nq_problem_free(problem);
        return NQ_NO_MEMORY;
    }
    *self = (one_task){.task = {&task_type}, .piece = {&self->task}, .problem = problem};
    self->columns = nq_allocate(query->budget, query->n, sizeof *self->columns);
    if (query->unique)
        self->rows = nq_allocate(query->budget, query->n, sizeof *self->rows);
    if (!self->columns || (query->unique && !self->rows) ||
        !nq_lines_create(&self->seen, query->n, query->budget) ||
        !(method == NQ_ONE_BY_COVER ? prepare_exact(self, query->seed)
                                    : nq_local_create(&self->local, problem, query->seed))) {
        close_task(&self->task);
        return NQ_NO_MEMORY;
    }
    *task = &self->task;
    return NQ_OK;
}
