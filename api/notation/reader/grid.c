// A drawn board: what its cells mean, once grid_layout.c has found them.
#include "notation/reader/ambiguity.h"
#include "notation/reader/grid_layout.h"

static nq_status check_blocked_cells(board_reader *reader, const grid_layout *layout) {
    if (layout->cells[CELL_QUEEN])
        return refuse_text(reader,
                           "A grid of blocked squares cannot hold a queen. Draw it with . and "
                           "*, and give the queens in the parameter queens.");
    if (layout->cells[CELL_NUMBER] > layout->zeros || (layout->zeros && !layout->cells[CELL_MARK]))
        return refuse_text(reader,
                           "A number in a grid does not say whether its square is blocked or "
                           "free. Draw the grid with * and ., or write squares as row:column.");
    return NQ_OK;
}

static nq_status check_queen_cells(board_reader *reader, const grid_layout *layout) {
    const size_t *cells = layout->cells;
    // Beside the queens of a solution, marks can only be squares without one.
    if (cells[CELL_MARK] && !(reader->role == ROLE_SOLUTION && cells[CELL_QUEEN]))
        return refuse_text(reader,
                           "In a grid, *, # and x are blocked squares, which belong in the "
                           "parameter blocked. Draw queens as Q and other squares as a dot.");
    if ((cells[CELL_QUEEN] && cells[CELL_NUMBER] > layout->zeros) ||
        (cells[CELL_EMPTY] && layout->zeros))
        return refuse_text(reader,
                           "The grid mixes numbers with symbols, so a number may be a queen or "
                           "not. Draw it with Q and . alone, or with 1 and 0 alone.");
    return NQ_OK;
}

// Queens that are numbers are all 1, or each is its own column counted from 1.
typedef struct {
    bool all_ones, all_columns;
} numbering;

static nq_status read_row(board_reader *reader, const grid_layout *layout, span text, uint32_t row,
                          numbering *numbers) {
    const cell_kind wanted = reader->role == ROLE_BLOCKED ? CELL_MARK : CELL_QUEEN;
    cell_reader cells = start_cells(text, layout->style, layout->size, layout->decimals);
    grid_cell cell;
    if (layout->left_labels)
        next_grid_cell(&cells, &cell);
    for (uint32_t column = 0; column < layout->size && next_grid_cell(&cells, &cell); column++) {
        if (cell.number) {
            numbers->all_ones &= cell.number == 1;
            numbers->all_columns &= cell.number == column + 1;
        }
        if (!numbers->all_ones && !numbers->all_columns)
            return refuse_text(
                reader,
                "The number at %u:%u does not fit a grid, in which an empty square is 0 "
                "and the queens are all 1, or each its own column counted from 1. Give "
                "one board at a time, or write squares as row:column.",
                row + reader->base, column + reader->base);
        if (cell.kind == wanted || cell.number)
            add_square(reader, row, column);
    }
    return NQ_OK;
}

// Labels confirm a size, and so does a given n that is too large to match by chance.
static bool is_full_and_unconfirmed(const board_reader *reader, const grid_layout *layout) {
    return layout->cells[CELL_EMPTY] + layout->cells[CELL_BLANK] + layout->zeros == 0 &&
           !layout->left_labels && (reader->result->n == 0 || layout->size <= 2);
}

nq_status parse_grid(board_reader *reader) {
    const bool blocked = reader->role == ROLE_BLOCKED;
    grid_layout layout;
    nq_status status = find_grid_layout(reader, &layout);
    if (status != NQ_OK)
        return explain_failed_grid(reader);
    if (is_full_and_unconfirmed(reader, &layout))
        status = check_full_grid(reader);
    if (status == NQ_OK)
        status =
            blocked ? check_blocked_cells(reader, &layout) : check_queen_cells(reader, &layout);
    if (status == NQ_OK)
        status = set_drawn_size(reader, layout.size);
    if (status == NQ_OK)
        status = reserve_squares(reader, layout.cells[blocked ? CELL_MARK : CELL_QUEEN] +
                                             layout.cells[CELL_NUMBER] - layout.zeros);
    numbering numbers = {true, true};
    span rest = layout.rows, text;
    for (uint32_t row = 0;
         status == NQ_OK && row < layout.size && next_grid_row(&rest, layout.style, &text); row++)
        status = read_row(reader, &layout, text, row, &numbers);
    return numbers.all_ones || numbers.all_columns ? status : explain_failed_grid(reader);
}
