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
    size_t cells[CELL_OTHER]; // how many squares there are of each kind
    size_t zeros;             // among the numbers
} grid_layout;

nq_status find_grid_layout(board_reader *reader, grid_layout *layout);
