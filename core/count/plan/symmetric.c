// Backtracking over half the board meets each symmetric solution in turn, and the 29-board has
// billions. Folding the board finds them dozens at a time.
//
// Measure from the centre. A queen at (r, c) has a twin at (-r, -c), and the two use the rows ±r,
// the columns ±c, the rising diagonals ±(r + c) and the falling ones ±(r - c). Dropping the signs
// leaves a permutation on a quarter of the board, in which each queen joins the two "folded
// diagonals" r + c and |r - c| like an edge of a graph. The lost sign of c only says which of the
// two is the rising one: it directs the edge. No folded diagonal may rise twice or fall twice, so
// the graph must consist of paths and cycles, and each of those can be directed in just two ways.
// A permutation with k of them therefore stands for 2^k solutions. These are unchanged by a quarter
// turn too when (c, r) accompanies every (r, c), that is, when the graph is all cycles of two.
#include "count/plan/symmetric.h"

#include <assert.h>

enum { QUEENS_PER_STEP = 64, LAST_BIT = NQ_FOLDED_DIAGONALS - 1 };

// A unit fixes the columns of this many rows, as the digits of its number.
static uint32_t fixed_rows(uint32_t n) {
    return n < 20 ? 0 : n < 24 ? 1 : 2;
}

uint32_t nq_symmetric_unit_count(uint32_t n) {
    uint32_t units = 1;
    for (uint32_t row = 0; row < fixed_rows(n); row++)
        units *= n / 2;
    return units;
}

double nq_symmetric_unit_steps(uint32_t n) {
    // A fit to the measured numbers of queens placed.
    double queens = n % 2 ? 5.4 : 3.6;
    for (uint32_t size = 1; size <= n / 2; size++)
        queens *= 0.1 + 0.62 * size;
    return 1 + queens / QUEENS_PER_STEP / nq_symmetric_unit_count(n);
}

// Row and column 0 lie half a square from the centre, or a whole one if a queen stands on it.
static uint32_t outer_diagonal(uint32_t n, uint32_t row, uint32_t column) {
    return row + column + 1 + n % 2;
}

static uint32_t open_columns(const nq_symmetric_search *search, uint32_t row) {
    const nq_folded_row *state = &search->rows[row];
    uint32_t closed = state->full >> outer_diagonal(search->n, row, 0) | state->full << row |
                      state->full_reversed >> (LAST_BIT - row);
    return search->allowed[row] & state->free_columns & ~closed;
}

void nq_symmetric_start(nq_symmetric_search *search, uint32_t n, uint32_t unit) {
    assert(n >= 1 && n <= NQ_MAX_COUNT_N && unit < nq_symmetric_unit_count(n));
    if (n == 1) {
        *search =
            (nq_symmetric_search){.half_turn = 1, .quarter_turn = 1, .n = n, .finished = true};
        return;
    }
    const uint32_t size = n / 2, all_columns = (1U << size) - 1;
    *search = (nq_symmetric_search){.n = n};
    for (uint32_t row = 0; row < size; row++, unit /= size)
        search->allowed[row] = row < fixed_rows(n) ? 1U << unit % size : all_columns;
    for (uint32_t diagonal = 0; diagonal < NQ_FOLDED_DIAGONALS; diagonal++)
        search->far_end[diagonal] = (uint8_t)diagonal;
    // Diagonal 0 is closed from the start: there a queen would attack its own twin.
    search->rows[0] =
        (nq_folded_row){.free_columns = all_columns, .full = 1, .full_reversed = 1U << LAST_BIT};
    search->rows[0].untried = open_columns(search, 0);
}

// `far_end` leads from each end of a path to its other end, which shows when an edge closes a
// cycle.
static void place(nq_symmetric_search *search, uint32_t row, uint32_t column) {
    nq_folded_row *state = &search->rows[row], *next = state + 1;
    const uint32_t outer = outer_diagonal(search->n, row, column);
    const uint32_t inner = row > column ? row - column : column - row;
    const uint8_t outer_end = search->far_end[outer], inner_end = search->far_end[inner];
    const uint32_t outer_fills = state->touched >> outer & 1;
    const uint32_t inner_fills = state->touched >> inner & 1;

    next->free_columns = state->free_columns ^ 1U << column;
    next->touched = state->touched | 1U << outer | 1U << inner;
    next->full = state->full | outer_fills << outer | inner_fills << inner;
    next->full_reversed = state->full_reversed | outer_fills << (LAST_BIT - outer) |
                          inner_fills << (LAST_BIT - inner);
    next->cycles = (uint8_t)(state->cycles + (outer_end == inner));

    state->diagonals[0] = (uint8_t)outer;
    state->diagonals[1] = (uint8_t)inner;
    state->far_ends[0] = outer_end;
    state->far_ends[1] = inner_end;
    search->far_end[outer_end] = inner_end;
    search->far_end[inner_end] = outer_end;
}

static void take_back(nq_symmetric_search *search, uint32_t row) {
    const nq_folded_row *state = &search->rows[row];
    search->far_end[state->far_ends[0]] = state->diagonals[0];
    search->far_end[state->far_ends[1]] = state->diagonals[1];
}

static void count_permutation(nq_symmetric_search *search, uint32_t size) {
    const nq_folded_row *state = &search->rows[size];
    // A path has one vertex more than it has edges, and a cycle has as many.
    uint32_t paths = (uint32_t)__builtin_popcount(state->touched) - size;
    uint64_t solutions = (uint64_t)1 << (paths + state->cycles);
    search->half_turn += solutions;
    if (2U * state->cycles == size)
        search->quarter_turn += solutions;
}

unsigned nq_symmetric_run(nq_symmetric_search *search, unsigned steps) {
    const uint32_t size = search->n / 2;
    const uint64_t most_queens = (uint64_t)steps * QUEENS_PER_STEP;
    uint64_t queens = 0;
    uint32_t row = search->row;
    while (!search->finished && queens < most_queens) {
        uint32_t untried = search->rows[row].untried;
        if (untried) {
            search->rows[row].untried = untried & (untried - 1);
            place(search, row++, (uint32_t)__builtin_ctz(untried));
            queens++;
            if (row < size)
                search->rows[row].untried = open_columns(search, row);
            else
                count_permutation(search, size);
        } else if (row > 0) {
            take_back(search, --row);
        } else {
            search->finished = true;
        }
    }
    search->row = row;
    return (unsigned)((queens + QUEENS_PER_STEP - 1) / QUEENS_PER_STEP);
}

uint64_t nq_symmetric_sum(const nq_symmetric_search *search) {
    // Only the lone queen is also unchanged by the four reflections.
    return search->half_turn + 2 * search->quarter_turn + (search->n == 1 ? 4 : 0);
}
