// What the words of a caption give away about the board beside it.
#pragma once

#include "notation/reader/captions.h"

// Takes the next run of letters, of any script, off the front of `rest`.
span next_letters(span *rest);

// `names` ends with NULL.
bool is_among(span word, const char *const *names);

// Whether a caption holds a square, half of one, or two numbers in a row.
bool may_hold_data(span line);

void note_caption(caption_facts *captions, span caption);

static inline bool is_wordy(char byte) {
    return is_letter(byte) || (unsigned char)byte >= 0x80;
}
