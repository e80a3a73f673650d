#include "search/sampling/path_start.h"

#include "allocate.h"

enum { ROUNDS = 12, SQUARE_NANOS = 15 };

bool nq_path_start_create(nq_path_start *start, const nq_problem *problem) {
    uint32_t rows = problem->open_rows;
    size_t squares = (size_t)rows * rows;
    size_t diagonals = 2 * (squares < 2 * (size_t)problem->n ? squares : 2 * (size_t)problem->n);
    start->problem = problem;
    start->open_lines = nq_allocate(problem->budget, rows, sizeof *start->open_lines);
    start->line_numbers =
        nq_allocate(problem->budget, 4 * (size_t)problem->n, sizeof *start->line_numbers);
    if (!start->open_lines || !start->line_numbers ||
        !nq_beliefs_create(&start->beliefs, rows, squares, rows + diagonals, problem->budget))
        return false;
    nq_list_open_lines(problem, start->open_lines);
    start->beliefs.line_count = rows;
    start->beliefs.row_factor = 1;
    return true;
}

void nq_path_start_destroy(nq_path_start *start) {
    nq_free(start->open_lines);
    nq_free(start->line_numbers);
    nq_beliefs_destroy(&start->beliefs);
}

// Only diagonals with a free square get a number, since a large board may have few of them.
static uint32_t number_diagonal(nq_path_start *start, uint32_t line) {
    uint32_t *number = &start->line_numbers[line - start->problem->n];
    if (!*number)
        *number = start->beliefs.line_count++;
    return *number;
}

static void add_row(nq_path_start *start) {
    const nq_problem *problem = start->problem;
    nq_beliefs *beliefs = &start->beliefs;
    nq_free_row row = {.number = beliefs->row_count, .first = beliefs->square_count};
    float even = 1 / (float)problem->open_rows;
    for (uint32_t column = 0; column < problem->open_rows; column++) {
        nq_square square = {start->open_lines[row.number].row, start->open_lines[column].column};
        if (!nq_is_allowed(problem, square))
            continue;
        uint32_t rising =
            number_diagonal(start, nq_rising_line(&problem->held, square.row, square.column));
        uint32_t falling =
            number_diagonal(start, nq_falling_line(&problem->held, square.row, square.column));
        beliefs->squares[row.first + row.count++] =
            (nq_free_square){{column, rising, falling}, {even, even, even}};
    }
    beliefs->square_count += row.count;
    beliefs->rows[beliefs->row_count++] = row;
    start->has_empty_row |= !row.count;
}

bool nq_path_start_prepare(nq_path_start *start, nq_nanos *time_left) {
    uint32_t rows = start->problem->open_rows;
    while (start->beliefs.row_count < rows) {
        if (*time_left <= 0)
            return false;
        add_row(start);
        *time_left -= SQUARE_NANOS * (nq_nanos)rows;
    }
    nq_free(start->line_numbers);
    start->line_numbers = NULL;
    for (; !start->has_empty_row && start->rounds < ROUNDS; start->rounds++)
        if (nq_update_beliefs(&start->beliefs, time_left) == NQ_PAUSED)
            return false;
    return true;
}
