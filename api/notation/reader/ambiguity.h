// Signs that a reading which fits has lost or gained something, and better words for one that
// fails.
#pragma once

#include "notation/reader/state.h"

// For a grid with no empty square, whose empty squares may have been drawn with nothing.
nq_status check_full_grid(board_reader *reader);

// For a list with fewer entries than n, or with no n to check them against.
nq_status check_tabs(board_reader *reader);
nq_status check_empty_lines(board_reader *reader);

// A grid is the last resort for much that is none. Rewrites its refusal if the text is such.
nq_status explain_failed_grid(board_reader *reader);

// For a board that has been read: whether its captions could safely be left out.
nq_status check_captions(board_reader *reader, notation_parser used, bool size_was_given);
nq_status refuse_caption(board_reader *reader, span caption);
