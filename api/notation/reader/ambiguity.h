// Signs that a reading which fits has lost or gained something, and better words for one that
// fails.
#pragma once

#include "notation/reader/state.h"

// For a grid with no empty square, whose empty squares may have been drawn with nothing.
nq_status nq_check_full_grid(nq_reader *reader);

// For a list with fewer entries than n, or with no n to check them against.
nq_status nq_check_tabs(nq_reader *reader);
nq_status nq_check_empty_lines(nq_reader *reader);

// A grid is the last resort for much that is none. Rewrites its refusal if the text is such.
nq_status nq_explain_failed_grid(nq_reader *reader);

// For a board that has been read: whether its captions could safely be left out.
nq_status nq_check_captions(nq_reader *reader, nq_notation_reader used, bool size_was_given);
nq_status nq_refuse_caption(nq_reader *reader, nq_span caption);
