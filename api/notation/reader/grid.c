// A drawn board: what its cells mean, once grid_layout.c has found them.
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
    if (layout->queen_symbol)
        return NQ_OK;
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

// Adds the squares of the kind that is wanted. Queens that are numbers are all 1, or each is its
// own column counted from 1.
static nq_status add_cells(board_reader *reader, const grid_layout *layout, cell_kind wanted) {
    bool all_ones = true, all_columns = true;
    span rest = layout->rows, text;
    for (uint32_t row = 0; row < layout->size && next_grid_row(&rest, layout->style, &text);
         row++) {
        cell_reader cells = start_cells(text, layout->style, layout->size, layout->decimals);
        grid_cell cell;
        if (layout->left_labels)
            next_grid_cell(&cells, &cell);
        for (uint32_t column = 0; column < layout->size && next_grid_cell(&cells, &cell);
             column++) {
            if (layout->queen_symbol)
                cell = (grid_cell){.kind = cell.symbol == layout->queen_symbol ? CELL_QUEEN
                                                                               : CELL_EMPTY};
            all_ones &= cell.number <= 1;
            all_columns &= !cell.number || cell.number == column + 1;
            if (!all_ones && !all_columns)
                return refuse_text(
                    reader,
                    "The number at %u:%u does not fit a grid, in which an empty square is 0 and "
                    "the queens are all 1, or each its own column counted from 1. Give one board "
                    "at a time, or write squares as row:column.",
                    row + reader->base, column + reader->base);
            if (cell.kind == wanted || cell.number)
                add_square(reader, row, column);
        }
    }
    return NQ_OK;
}

// Labels confirm a size, and so does a given n that is too large to match by chance.
static bool is_full_and_unconfirmed(const board_reader *reader, const grid_layout *layout) {
    return layout->cells[CELL_EMPTY] + layout->cells[CELL_BLANK] + layout->zeros == 0 &&
           !layout->left_labels && !layout->queen_symbol && (!reader->given_n || layout->size <= 2);
}

// A grid is the last resort for much that is none, whose faults as a grid would explain nothing.
static nq_status explain_failure(board_reader *reader) {
    const text_stats *stats = &reader->stats;
    const bool looks_drawn = 2 * stats->other_digits < stats->symbols || stats->largest < 2;
    if (looks_drawn)
        return NQ_INVALID;
    if (stats->first_symbols.data)
        return refuse_word(reader, stats->first_symbols);
    return refuse_text(reader, "No notation fits the text: it is not one list, nor pairs, nor a "
                               "grid. Give one board at a time, as a list (2,4,1,3), as "
                               "row:column (4:4,5:2), or as a grid of . and Q.");
}

nq_status parse_grid(board_reader *reader) {
    const bool blocked = reader->role == ROLE_BLOCKED;
    parsed_board *result = reader->result;
    result->notation = NOTATION_GRID;
    grid_layout layout;
    if (find_grid_layout(reader, &layout) != NQ_OK)
        return explain_failure(reader);
    const size_t queens = count_queens(&layout);
    // Marks that stand for every empty square of a solution block nothing.
    const bool keeps_marks =
        blocked || queens + layout.cells[CELL_MARK] < layout.size * layout.size;
    const size_t marks = keeps_marks && !layout.queen_symbol ? layout.cells[CELL_MARK] : 0;
    nq_status status = is_full_and_unconfirmed(reader, &layout) ? check_full_grid(reader) : NQ_OK;
    if (status == NQ_OK)
        status =
            blocked ? check_blocked_cells(reader, &layout) : check_queen_cells(reader, &layout);
    if (status == NQ_OK)
        status = set_drawn_size(reader, layout.size);
    if (status == NQ_OK)
        status = reserve_squares(reader, queens + marks);
    if (status == NQ_OK && !blocked && add_cells(reader, &layout, CELL_QUEEN) != NQ_OK)
        return explain_failure(reader);
    if (status == NQ_OK && marks)
        status = add_cells(reader, &layout, CELL_MARK);
    result->blocked_count = blocked ? 0 : marks;
    result->count -= result->blocked_count;
    return status;
}
