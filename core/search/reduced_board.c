#include "search/reduced_board.h"

#include "allocate.h"

#include <string.h>

static void choose_lines(nq_reduced_board *board, const nq_problem *problem) {
    unsigned rows = 0, columns = 0;
    for (uint32_t line = 0; line < problem->n; line++) {
        if (nq_given_column(problem, line) == NQ_NO_QUEEN)
            board->rows[rows++] = line;
        if (!nq_line_is_held(&problem->held, line))
            board->columns[columns++] = line;
    }
}

static nq_mask allowed_in_row(const nq_reduced_board *board, const nq_problem *problem,
                              uint32_t row) {
    nq_mask allowed = 0;
    for (unsigned column = 0; column < board->size; column++)
        if (!nq_lines_attack(&problem->held, row, board->columns[column]) &&
            !nq_is_blocked(problem, row, board->columns[column]))
            allowed |= nq_bit(column);
    return allowed;
}

// Attacks depend only on the distance between rows, so all rows share one strip for each column.
static bool tabulate_by_distance(nq_reduced_board *board, const nq_budget *budget) {
    unsigned size = board->size;
    board->origin = size;
    board->row_stride = -1;
    board->column_stride = 2 * (ptrdiff_t)size;
    board->table = nq_allocate(budget, 2 * (size_t)size * size, sizeof *board->table);
    for (unsigned column = 0; board->table && column < size; column++) {
        nq_mask queen = nq_bit(column), *strip = board->table + column * board->column_stride;
        for (unsigned distance = 0; distance < size; distance++)
            strip[size - distance] = strip[size + distance] =
                queen | queen << distance | queen >> distance;
    }
    return board->table;
}

static void tabulate_row_pair(nq_reduced_board *board, unsigned row, unsigned other) {
    const uint32_t *rows = board->rows, *columns = board->columns;
    uint32_t distance = row < other ? rows[other] - rows[row] : rows[row] - rows[other];
    nq_mask *entries = board->table + row * board->row_stride + other;
    for (unsigned left = 0, right = 0; left < board->size; left++) {
        entries[left * board->column_stride] |= nq_bit(left);
        while (right + 1 < board->size && columns[right] < columns[left] + distance)
            right++;
        if (columns[right] == columns[left] + distance) {
            entries[left * board->column_stride] |= nq_bit(right);
            entries[right * board->column_stride] |= nq_bit(left);
        }
    }
}

static bool tabulate_by_square(nq_reduced_board *board, const nq_budget *budget) {
    unsigned size = board->size;
    board->row_stride = (ptrdiff_t)size * size;
    board->column_stride = size;
    board->table = nq_allocate(budget, (size_t)size * size * size, sizeof *board->table);
    for (unsigned row = 0; board->table && row < size; row++)
        for (unsigned other = 0; other < size; other++)
            tabulate_row_pair(board, row, other);
    return board->table;
}

// Finds `row` a column among the `unvisited`, moving other rows aside along an augmenting path.
// `owners` holds each column's row plus one.
static bool match_row(const nq_reduced_board *board, unsigned row, uint8_t *owners,
                      nq_mask *unvisited) {
    for (nq_mask columns; (columns = board->allowed[row] & *unvisited);) {
        unsigned column = nq_lowest(columns);
        *unvisited &= ~nq_bit(column);
        if (!owners[column] || match_row(board, owners[column] - 1U, owners, unvisited)) {
            owners[column] = (uint8_t)(row + 1);
            return true;
        }
    }
    return false;
}

// A search needs exponential time to see that 20 rows cannot share 19 columns, as behind a large
// blocked rectangle. A matching sees it at once.
static bool rooks_fit(const nq_reduced_board *board) {
    uint8_t owners[NQ_MASK_BITS] = {0};
    for (unsigned row = 0; row < board->size; row++) {
        nq_mask unvisited = ~(nq_mask)0;
        if (!match_row(board, row, owners, &unvisited))
            return false;
    }
    return true;
}

bool nq_reduced_board_create(nq_reduced_board *board, const nq_problem *problem) {
    board->is_whole = !problem->given;
    board->size = problem->open_rows;
    choose_lines(board, problem);
    for (unsigned row = 0; row < board->size; row++)
        board->allowed[row] = allowed_in_row(board, problem, board->rows[row]);
    if (!nq_is_empty(problem) && !rooks_fit(board))
        memset(board->allowed, 0, sizeof board->allowed);
    return board->is_whole ? tabulate_by_distance(board, problem->budget)
                           : tabulate_by_square(board, problem->budget);
}

void nq_reduced_board_destroy(nq_reduced_board *board) {
    nq_free(board->table);
}

void nq_expand_solution(const nq_reduced_board *board, const nq_problem *problem,
                        const uint8_t *reduced, uint32_t *columns) {
    unsigned size = board->size;
    if (board->is_whole) {
        for (unsigned row = 0; row < size; row++)
            columns[row] = reduced[row];
        return;
    }
    memcpy(columns, problem->given, problem->n * sizeof *columns);
    for (unsigned row = 0; row < size; row++)
        columns[board->rows[row]] = board->columns[reduced[row]];
}

void nq_reduce_solution(const nq_reduced_board *board, const uint32_t *columns, uint8_t *reduced) {
    for (unsigned row = 0; row < board->size; row++)
        for (unsigned column = 0; column < board->size; column++)
            if (board->columns[column] == columns[board->rows[row]])
                reduced[row] = (uint8_t)column;
}
