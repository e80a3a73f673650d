// Cuts a drawn board into rows, and rows into cells.
#pragma once

#include "notation/reader/tokens.h"

enum { DELIMITERS = SEPARATORS | TOKEN_TAB | TOKEN_BAR };

// One way in which the board may have been drawn.
typedef struct {
    unsigned row_ends; // kinds of token
    bool dash_rows;    // "----" is a row of empty squares, not a border
    bool blank_cells;  // nothing between two delimiters is an empty square
    const atomic_bool *abandoned;
} nq_grid_style;

// Takes the next row off the front of `rest`, passing over borders and empty lines.
bool nq_next_row(nq_span *rest, nq_grid_style style, nq_span *row);

typedef enum {
    CELL_EMPTY,
    CELL_BLANK,
    CELL_NUMBER,
    CELL_QUEEN,
    CELL_MARK,
    CELL_OTHER
} nq_cell_kind;

typedef struct {
    nq_cell_kind kind;
    uint32_t number;
    nq_span text; // from this cell to the end of its word
} nq_cell;

typedef struct {
    nq_span rest, word;
    size_t number_length; // a longer run of digits is one cell a digit
    bool decimals;        // "1.0" is one cell
    bool blank_cells;
    unsigned delimiter; // the last one, until a word follows it
    const atomic_bool *abandoned;
} nq_cell_reader;

nq_cell_reader nq_cells_of(nq_span row, nq_grid_style style, size_t size, bool decimals);
bool nq_next_cell(nq_cell_reader *cells, nq_cell *cell);
