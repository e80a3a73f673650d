// The same character may end a row in one drawing and part two cells in another, so no one grammar
// fits them all. But a board is square: each style is tried in turn, and the shape is the proof.
#include "notation/reader/grid_layout.h"

static cell_reader cells_of(const grid_layout *layout, span row) {
    return start_cells(row, layout->style, layout->size, layout->decimals);
}

// How many labels a row such as "a b c d" or "0 1 2 3" has, or 0 for any other row.
static size_t count_file_labels(const grid_layout *layout, span row) {
    cell_reader cells = cells_of(layout, row);
    cells.blank_cells = false;
    grid_cell first, cell;
    if (!next_grid_cell(&cells, &first))
        return 0;
    const bool numbered = first.kind == CELL_NUMBER && first.number <= 1;
    if (!numbered && lower_case(*first.text.data) != 'a')
        return 0;
    size_t count = 1;
    for (; next_grid_cell(&cells, &cell); count++)
        if (numbered ? cell.kind != CELL_NUMBER || cell.number != first.number + count
                     : (size_t)(lower_case(*cell.text.data) - 'a') != count)
            return 0;
    return numbered && count < 2 ? 0 : count;
}

// Sets the size and the first row, leaving out a line of labels above or below.
static void find_rows(span text, grid_layout *layout) {
    span rest = text, first = text, last = text, row;
    size_t rows = 0;
    for (; next_grid_row(&rest, layout->style, &row); rows++) {
        first = rows ? first : row;
        last = row;
    }
    layout->size = rows;
    layout->rows = text;
    if (rows < 2)
        return;
    const size_t above = count_file_labels(layout, first), below = count_file_labels(layout, last);
    const bool both = above && above == rows - 2 && below == above;
    const bool heading = both || above == rows - 1;
    if (heading)
        layout->rows = span_from(text, span_end(first));
    layout->size -= both ? 2 : heading || below == rows - 1;
}

typedef struct {
    uint32_t first;
    bool broken;
} rank_labels;

// Ranks run down from the size, or up from 0 or 1.
static void check_label(rank_labels *labels, grid_cell cell, size_t row, size_t size) {
    if (row == 0)
        labels->first = cell.number;
    labels->broken |= cell.kind != CELL_NUMBER ||
                      (labels->first <= 1 && size > 1 ? cell.number != labels->first + row
                                                      : cell.number != size - row);
}

static void find_label_columns(grid_layout *layout, bool has_file_labels) {
    span rest = layout->rows, row;
    if ((layout->size < 2 && !has_file_labels) || !next_grid_row(&rest, layout->style, &row))
        return;
    cell_reader cells = cells_of(layout, row);
    size_t width = 0;
    bool left = false, right = false;
    for (grid_cell cell; width <= layout->size + 2 && next_grid_cell(&cells, &cell); width++) {
        right = cell.kind == CELL_NUMBER;
        left = width ? left : right;
    }
    if (width != layout->size + 1 && width != layout->size + 2)
        return;
    layout->left_labels = left && (right || width == layout->size + 1);
    layout->right_labels = right && width - layout->left_labels == layout->size + 1;
}

static nq_status refuse_shape(board_reader *reader, const grid_layout *layout, size_t row,
                              size_t width) {
    return refuse_text(
        reader,
        "A grid must be square, but this one has %zu %s and row %zu has %zu %s. Give "
        "one board at a time, with rows on separate lines or parted by / (in a URL, + "
        "is a space and %%0A a new line), or write squares as row:column.",
        layout->size, layout->size == 1 ? "row" : "rows", row + 1, width,
        width == 1 ? "square" : "squares");
}

static nq_status measure_row(board_reader *reader, grid_layout *layout, span text, size_t row,
                             rank_labels labels[2]) {
    const size_t first = layout->left_labels, end = first + layout->size;
    cell_reader cells = cells_of(layout, text);
    size_t width = 0;
    for (grid_cell cell; !is_abandoned(reader->abandoned) && next_grid_cell(&cells, &cell);
         width++) {
        if (cell.kind == CELL_OTHER && !layout->first_other.data) {
            layout->first_other = cell.text;
            layout->row_of_other = row;
        }
        if (width < first || width >= end) {
            check_label(&labels[width >= end], cell, row, layout->size);
        } else {
            layout->cells[cell.kind]++;
            count_symbol(&layout->seen, cell.symbol);
            layout->zeros += cell.kind == CELL_NUMBER && cell.number == 0;
        }
    }
    // What is not a proper label is one square too many.
    if (labels[0].broken || labels[1].broken || width != end + layout->right_labels)
        return refuse_shape(reader, layout, row,
                            labels[0].broken || width < first ? width : width - first);
    return NQ_OK;
}

static grid_layout outline(const board_reader *reader, grid_style style) {
    grid_layout layout = {.style = style, .decimals = reader->stats.numbers == reader->stats.words};
    find_rows(reader->text, &layout);
    return layout;
}

// In a solution drawn with two symbols, the one that occurs n times is the queen, unless the other
// is a Q or a 1.
static uint32_t find_queen_symbol(const grid_layout *layout) {
    const int rarer = symbol_counted(&layout->seen, layout->size);
    const uint32_t other = layout->seen.symbols[rarer == 0];
    return rarer < 0 || other == 'Q' || other == 'q' || other == '1' ? 0
                                                                     : layout->seen.symbols[rarer];
}

static nq_status measure(board_reader *reader, grid_layout *layout) {
    if (layout->size == 0)
        return refuse_word(reader, reader->text);
    find_label_columns(layout, reader->stats.rows > layout->size);
    rank_labels labels[2] = {{0}};
    span rest = layout->rows, text;
    nq_status status = NQ_OK;
    for (size_t row = 0;
         status == NQ_OK && row < layout->size && next_grid_row(&rest, layout->style, &text); row++)
        status = measure_row(reader, layout, text, row, labels);
    if (status == NQ_OK && reader->role == ROLE_SOLUTION)
        layout->queen_symbol = find_queen_symbol(layout);
    if (!layout->first_other.data || layout->queen_symbol ||
        (status != NQ_OK && !layout->seen.has_more))
        return status;
    return refuse_text(reader,
                       "'%s' in row %zu of the grid is not a square. Draw one board, with %s and . "
                       "for an empty square; any file labels run from a on the left.",
                       quote(layout->first_other).text, layout->row_of_other + 1,
                       reader->role == ROLE_BLOCKED ? "* for a blocked square" : "Q for a queen");
}

// A single square fits in too many ways: ",Q,," is not one, unless its commas are ignored.
static bool fits(board_reader *reader, grid_style style, grid_layout *layout) {
    *layout = outline(reader, style);
    return layout->size >= 2 && measure(reader, layout) == NQ_OK;
}

// As in ".Q..,...Q,Q...,..Q.", where the line ends were never there or have been lost.
static bool fits_on_one_line(board_reader *reader, grid_style style, grid_layout *layout) {
    static const unsigned row_ends[] = {TOKEN_SEMICOLON, TOKEN_COMMA, TOKEN_BAR,
                                        TOKEN_SPACE | TOKEN_TAB};
    for (size_t i = 0; i < sizeof row_ends / sizeof *row_ends; i++) {
        style.row_ends |= row_ends[i];
        if (reader->stats.punctuation & row_ends[i] && fits(reader, style, layout))
            return true;
    }
    // With nothing between the rows, n or the number of queens must confirm their length.
    style.row_length = reader->stats.rows == 1 ? side_of_symbols(&reader->stats) : 0;
    return style.row_length >= 3 && fits(reader, style, layout) &&
           layout->size == style.row_length &&
           layout->size == (reader->given_n ? reader->given_n : count_queens(layout));
}

nq_status find_grid_layout(board_reader *reader, grid_layout *layout) {
    const text_stats *stats = &reader->stats;
    const bool grouped = stats->punctuation & BRACKETS, delimited = stats->punctuation & DELIMITERS;
    const unsigned row_ends = grouped ? BRACKETS : TOKEN_NEWLINE | TOKEN_SLASH;
    const grid_style usual = {.row_ends = row_ends, .abandoned = reader->abandoned};
    grid_style dashed = usual, blank = usual;
    dashed.dash_rows = blank.blank_cells = true;

    const bool usual_fits = fits(reader, usual, layout);
    if (usual_fits && layout->cells[CELL_EMPTY] + layout->zeros > 0)
        return NQ_OK;
    if (delimited && fits(reader, blank, layout))
        return NQ_OK;
    if ((usual_fits || span_has(reader->text, '-')) && fits(reader, dashed, layout))
        return NQ_OK;
    if (!grouped && fits_on_one_line(reader, dashed, layout))
        return NQ_OK;
    // What is left is a full board with borders, the 1-board, or a fault to explain.
    const bool looks_blank = delimited && !stats->wrappers && !stats->has_zero &&
                             !span_has(reader->text, '.') && !span_has(reader->text, '_');
    *layout = outline(reader, looks_blank ? blank : stats->words == 1 ? dashed : usual);
    return measure(reader, layout);
}
