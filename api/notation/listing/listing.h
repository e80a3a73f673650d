// A listing is a text with many boards, such as a program's output. How its boards are set apart,
// their size and their base are decided once, from its beginning. Then each goes to the reader.
#pragma once

#include "notation/listing/split.h"
#include "notation/reader/reader.h"

enum { MAX_LISTING_N = 1000 };

typedef struct {
    span rest; // the text still to be read, as normalize_text leaves it
    split_rule rule;
    reader_options options; // with an `n` of 0, each board brings its own size
    bool finds_base;        // each board brings its own base
    bool bare_digits;       // a long number by itself is a board, not a total
    uint64_t boards;        // read so far, damaged ones included
} listing;

typedef enum { PART_OTHER, PART_BOARD, PART_DAMAGED } part_kind;

typedef struct {
    part_kind kind;
    span text;
    parsed_board board; // a damaged one has only its `error`; free `squares` in every case
} listing_part;

// Reads the next part; `rest` must not be empty. Fails only without memory.
nq_status listing_read(listing *self, listing_part *part);

// ---- detect.c ----

// Tries one rule after another on the beginning of a text, and keeps the one that finds the most
// solutions there. Start from {.found = {.rest = text, .options = ...}}.
typedef struct {
    listing found; // once `done`; its `n` is as given, or 0 if no board showed one
    bool base_is_given;
    bool done;
    span first_line; // of data
    unsigned rules_tried;
    // What the best rule so far has found.
    uint64_t score;
    uint32_t usual_n, usual_base;
    bool several_boards, all_solutions;
    char first_error[BOARD_ERROR_SIZE]; // why its first damaged board was refused, or empty
} listing_detector;

// Tries one rule, in about a millisecond. Fails only without memory.
nq_status listing_detect(listing_detector *self);

// Whether a text that the reader refused is a listing of two boards or more. It looks only at the
// first few kilobytes.
bool holds_several_boards(span text, const reader_options *options);
