// What the words of a caption give away about the board beside it.
#pragma once

#include "notation/reader/captions.h"

// Takes the next run of letters, of any script, off the front of `rest`.
nq_span nq_next_letters(nq_span *rest);

// `names` ends with NULL.
bool nq_is_among(nq_span word, const char *const *names);

// Whether a caption holds a square, half of one, or two numbers in a row.
bool nq_may_hold_data(nq_span line);

void nq_note_caption(nq_captions *captions, nq_span caption);

static inline bool is_wordy(char byte) {
    return is_letter(byte) || (unsigned char)byte >= 0x80;
}
