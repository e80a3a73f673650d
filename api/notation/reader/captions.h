// Takes the prose off a pasted board: lines above and below it, and a label in front of it.
#pragma once

#include "notation/reader/tokens.h"

typedef struct {
    bool found;
    bool label;                 // one stood on the board's own line, as in "Solution 1: 2 4 1 3"
    bool columns_first;         // one names columns before rows, as a table's header may
    bool row_heading;           // one is a table's header with a field for the row
    bool names_line;            // one holds a number, and a word for a row or column
    span worded;                // one that may name a square in words, or nothing
    span numbered;              // one that holds a number, or nothing
    span with_data;             // one that may hold part of the board, or nothing
    span negating;              // one that turns the meaning of the squares around, or nothing
    span of_queens, of_blocked; // one that says which they are, or nothing
    uint32_t size;              // as one states it, or 0
} caption_facts;

caption_facts remove_captions(span *text, const atomic_bool *abandoned);
