// Quotes count as spaces, so a string of nothing, or of spaces, would vanish with its squares.
// This draws such squares as _ before any other part of the reader sees the text.
#pragma once

#include "notation/reader/state.h"

// `*copy` is NULL or holds the reader's text. If the text must change, it is made to.
nq_status draw_quoted_blanks(board_reader *reader, char **copy);
