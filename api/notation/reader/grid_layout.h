// Finds the squares in a drawn board, among its borders and its rank and file labels.
#pragma once

#include "notation/reader/cells.h"
#include "notation/reader/state.h"

typedef struct {
    nq_grid_style style;
    nq_span rows; // the text from the first row of squares on
    size_t size;
    bool decimals;
    bool left_labels, right_labels;
    size_t cells[CELL_OTHER]; // how many squares there are of each kind
    size_t zeros;             // among the numbers
} nq_layout;

nq_status nq_find_layout(nq_reader *reader, nq_layout *layout);
