#include "search/reduced_board.h"

#include "allocate.h"

#include <string.h>

static void choose_lines(nq_grid *grid, const nq_problem *problem) {
    unsigned rows = 0, columns = 0;
    for (uint32_t line = 0; line < problem->n; line++) {
        if (nq_given_column(problem, line) == NQ_NO_QUEEN)
            grid->rows[rows++] = line;
        if (!nq_line_is_held(&problem->held, line))
            grid->columns[columns++] = line;
    }
}

static nq_mask allowed_in_row(const nq_grid *grid, const nq_problem *problem, uint32_t row) {
    nq_mask allowed = 0;
    for (unsigned column = 0; column < grid->size; column++)
        if (!nq_lines_attack(&problem->held, row, grid->columns[column]) &&
            !nq_is_blocked(problem, row, grid->columns[column]))
            allowed |= nq_bit(column);
    return allowed;
}

// Attacks depend only on the distance between rows, so all rows share one strip for each column.
static bool tabulate_by_distance(nq_grid *grid, const nq_budget *budget) {
    unsigned size = grid->size;
    grid->origin = size;
    grid->row_stride = -1;
    grid->column_stride = 2 * (ptrdiff_t)size;
    grid->table = nq_allocate(budget, 2 * (size_t)size * size, sizeof *grid->table);
    for (unsigned column = 0; grid->table && column < size; column++) {
        nq_mask queen = nq_bit(column), *strip = grid->table + column * grid->column_stride;
        for (unsigned distance = 0; distance < size; distance++)
            strip[size - distance] = strip[size + distance] =
                queen | queen << distance | queen >> distance;
    }
    return grid->table;
}

static void tabulate_row_pair(nq_grid *grid, unsigned row, unsigned other) {
    const uint32_t *rows = grid->rows, *columns = grid->columns;
    uint32_t distance = row < other ? rows[other] - rows[row] : rows[row] - rows[other];
    nq_mask *entries = grid->table + row * grid->row_stride + other;
    for (unsigned left = 0, right = 0; left < grid->size; left++) {
        entries[left * grid->column_stride] |= nq_bit(left);
        while (right + 1 < grid->size && columns[right] < columns[left] + distance)
            right++;
        if (columns[right] == columns[left] + distance) {
            entries[left * grid->column_stride] |= nq_bit(right);
            entries[right * grid->column_stride] |= nq_bit(left);
        }
    }
}

static bool tabulate_by_square(nq_grid *grid, const nq_budget *budget) {
    unsigned size = grid->size;
    grid->row_stride = (ptrdiff_t)size * size;
    grid->column_stride = size;
    grid->table = nq_allocate(budget, (size_t)size * size * size, sizeof *grid->table);
    for (unsigned row = 0; grid->table && row < size; row++)
        for (unsigned other = 0; other < size; other++)
            tabulate_row_pair(grid, row, other);
    return grid->table;
}

// Finds `row` a column among the `unvisited`, moving other rows aside along an augmenting path.
// `owners` holds each column's row plus one.
static bool match_row(const nq_grid *grid, unsigned row, uint8_t *owners, nq_mask *unvisited) {
    for (nq_mask columns; (columns = grid->allowed[row] & *unvisited);) {
        unsigned column = nq_lowest(columns);
        *unvisited &= ~nq_bit(column);
        if (!owners[column] || match_row(grid, owners[column] - 1U, owners, unvisited)) {
            owners[column] = (uint8_t)(row + 1);
            return true;
        }
    }
    return false;
}

// A search needs exponential time to see that 20 rows cannot share 19 columns, as behind a large
// blocked rectangle. A matching sees it at once.
static bool rooks_fit(const nq_grid *grid) {
    uint8_t owners[NQ_MASK_BITS] = {0};
    for (unsigned row = 0; row < grid->size; row++) {
        nq_mask unvisited = ~(nq_mask)0;
        if (!match_row(grid, row, owners, &unvisited))
            return false;
    }
    return true;
}

bool nq_grid_create(nq_grid *grid, const nq_problem *problem) {
    grid->whole = !problem->given;
    grid->size = problem->open_rows;
    choose_lines(grid, problem);
    for (unsigned row = 0; row < grid->size; row++)
        grid->allowed[row] = allowed_in_row(grid, problem, grid->rows[row]);
    if (!nq_is_empty(problem) && !rooks_fit(grid))
        memset(grid->allowed, 0, sizeof grid->allowed);
    return grid->whole ? tabulate_by_distance(grid, problem->budget)
                       : tabulate_by_square(grid, problem->budget);
}

void nq_grid_destroy(nq_grid *grid) {
    nq_free(grid->table);
}

void nq_grid_expand(const nq_grid *grid, const nq_problem *problem, const uint8_t *compact,
                    uint32_t *columns) {
    unsigned size = grid->size;
    if (grid->whole) {
        for (unsigned row = 0; row < size; row++)
            columns[row] = compact[row];
        return;
    }
    memcpy(columns, problem->given, problem->n * sizeof *columns);
    for (unsigned row = 0; row < size; row++)
        columns[grid->rows[row]] = grid->columns[compact[row]];
}

void nq_grid_compact(const nq_grid *grid, const uint32_t *columns, uint8_t *compact) {
    for (unsigned row = 0; row < grid->size; row++)
        for (unsigned column = 0; column < grid->size; column++)
            if (grid->columns[column] == columns[grid->rows[row]])
                compact[row] = (uint8_t)column;
}
