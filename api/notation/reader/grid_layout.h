// Finds the squares in a drawn board, among its borders and its rank and file labels.
#pragma once

#include "notation/reader/cells.h"
#include "notation/reader/state.h"

typedef struct {
    grid_style style;
    span rows; // the text from the first row of squares on
    size_t size;
    bool decimals;
    bool left_labels, right_labels;
    size_t cells[CELL_OTHER + 1]; // how many squares there are of each kind
    size_t zeros;                 // among the numbers
    symbol_counts seen;
    // If not 0, this character is the queen and the other symbol is an empty square.
    uint32_t queen_symbol;
    span first_other; // the first cell of CELL_OTHER
    size_t row_of_other;
} grid_layout;

static inline size_t count_queens(const grid_layout *layout) {
    return layout->queen_symbol
               ? layout->size
               : layout->cells[CELL_QUEEN] + layout->cells[CELL_NUMBER] - layout->zeros;
}

nq_status find_grid_layout(board_reader *reader, grid_layout *layout);
