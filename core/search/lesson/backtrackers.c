// The two backtrackers of the lesson. They exist to be timed against each other, so they share one
// loop and differ only in how they keep the board. Neither may gain a trick.
#include "search/enumerator.h"
#include "search/lesson/dead_corner.h"
#include "search/tree_size.h"

#include <math.h>
#include <stdlib.h>

enum { SLOW_TO_START = 30 }; // smaller boards reach their first solution within seconds

typedef struct {
    nq_walk walk;    // its `columns` are the 1-D board, and for 2-D only the way back
    int row, column; // the square to try next
    bool board[NQ_MAX_OPEN_ROWS][NQ_MAX_OPEN_ROWS];
    bool estimated;
    nq_survey tree, solutions;
} backtracker;

static bool safe_in_2d(const backtracker *self, int n, int row, int column) {
    for (int above = row - 1; above >= 0; above--)
        if (self->board[above][column])
            return false;
    for (int above = row - 1, left = column - 1; above >= 0 && left >= 0; above--, left--)
        if (self->board[above][left])
            return false;
    for (int above = row - 1, right = column + 1; above >= 0 && right < n; above--, right++)
        if (self->board[above][right])
            return false;
    return true;
}

static bool safe_in_1d(const uint8_t *columns, int row, int column) {
    for (int above = 0; above < row; above++)
        if (columns[above] == column || abs(columns[above] - column) == row - above)
            return false;
    return true;
}

// Trying every column of one row.
static nq_ticks row_ticks(unsigned n) {
    return (nq_ticks)n * (6 + n / 2);
}

// The rows that it must try before any solution: a lower bound, since the search may end soon
// after.
static double rows_before_first(backtracker *self) {
    nq_mask allowed[NQ_MASK_BITS];
    nq_subtree corner;
    nq_survey survey = {0};
    if (self->walk.grid.size < SLOW_TO_START ||
        !nq_find_dead_corner(&self->walk.grid, allowed, &corner))
        return 0;
    nq_ticks ample = INT32_MAX; // a survey by rows is short
    nq_survey_run(&survey, &corner, NQ_BY_ROWS, &ample);
    self->walk.balance -= survey.spent;
    return nq_survey_cost(&survey);
}

// False while it needs more time.
static bool estimate(backtracker *self) {
    nq_walk *walk = &self->walk;
    nq_subtree all = nq_whole_tree(&walk->grid);
    double rows = 0;
    if (walk->wanted > NQ_NEAR) {
        if (!nq_survey_run(&self->tree, &all, NQ_BY_ROWS, &walk->balance) ||
            (isfinite(walk->wanted) &&
             !nq_survey_run(&self->solutions, &all, NQ_BY_COVER, &walk->balance)))
            return false;
        rows = nq_survey_cost(&self->tree) * nq_survey_share(&self->solutions, walk->wanted);
    }
    if (walk->wanted > 0)
        rows = fmax(rows, rows_before_first(self));
    walk->steps_total = nq_steps_in(rows * (double)row_ticks(walk->grid.size));
    return true;
}

// Inlined, so that neither version tests `in_2d` as it runs.
__attribute__((always_inline)) static inline nq_outcome backtrack(backtracker *self, bool in_2d) {
    nq_walk *walk = &self->walk;
    int n = (int)walk->grid.size, row = self->row, column = self->column;
    nq_outcome outcome = NQ_PAUSED;
    if (!self->estimated)
        self->estimated = estimate(self);
    while (outcome == NQ_PAUSED && walk->balance > 0) {
        while (column < n &&
               !(in_2d ? safe_in_2d(self, n, row, column) : safe_in_1d(walk->columns, row, column)))
            column++;
        if (column < n) {
            walk->columns[row] = (uint8_t)column;
            if (in_2d)
                self->board[row][column] = true;
            outcome = ++row == n ? NQ_FOUND : NQ_PAUSED;
            column = row == n ? n : 0;
        } else if (row > 0) {
            walk->balance -= row_ticks(walk->grid.size);
            column = walk->columns[--row];
            if (in_2d)
                self->board[row][column] = false;
            column++;
        } else {
            outcome = NQ_ENDED;
        }
    }
    self->row = row;
    self->column = column;
    return outcome;
}

static nq_outcome next_in_2d(nq_walk *walk) {
    return backtrack((backtracker *)walk, true);
}

static nq_outcome next_in_1d(nq_walk *walk) {
    return backtrack((backtracker *)walk, false);
}

static void start(nq_walk *walk, bool resume) {
    backtracker *self = (backtracker *)walk;
    if (!resume)
        return;
    self->row = self->column = (int)walk->grid.size;
    for (int row = 0; row < self->row; row++)
        self->board[row][walk->columns[row]] = true;
}

const nq_walk_type nq_backtrack_2d = {sizeof(backtracker), start, next_in_2d};
const nq_walk_type nq_backtrack_1d = {sizeof(backtracker), start, next_in_1d};
