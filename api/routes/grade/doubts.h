// What a program's output holds besides its boards, and whether a verdict can stand in spite of it.
// Text that was not understood never counts against a program, and nothing that may be a damaged
// board or a wrong total is passed over.
#pragma once

#include "notation/output/output.h"
#include "reply/error.h"
#include "routes/grade/totals.h"

enum { MAX_NAMED_SIZES = 12 };

#define NO_BOARD_FOUND                                                                             \
    "No board was found here or further on. Print each board as a list (2 4 1 3) or a grid."

// A part of the output, and the line on which it starts.
typedef struct {
    span text;
    uint64_t line;
} excerpt;

typedef struct {
    span text;
    excerpt located; // the last one
    uint32_t n;
    bool bare_digits;
    char first[MAX_DETAIL]; // the first doubt in words, or empty if there is none

    // Text that was passed over or could not be read may hold boards that seem to be missing.
    uint64_t room;
    size_t marks; // in the prose since the last board
    excerpt first_room;

    uint32_t other_sizes[MAX_NAMED_SIZES];
    size_t other_size_count;

    bool may_be_cut; // the text above the first board ends in what may be the start of it
    span label;      // what stood before the last board on its line, as "Solution " does
    excerpt number;  // a number alone on a line, since the last board
    excerpt opening; // one above the boards that only a total would explain
    excerpt claim;   // the line that states a total,
    total_claim claimed;
    excerpt title; // the last that numbers its board out of a total
    total_claim titled;
    bool counts_along; // totals also stand between boards, so they may be running ones
} doubts;

void doubts_start(doubts *self, const output_reader *output);
// Parts must come in the order of the text, so that each line end is counted once.
excerpt doubts_locate(doubts *self, span part);

// Records a doubt. `cause` is a sentence or two.
void doubt(doubts *self, excerpt where, const char *cause);

// Whether a part that the reader took for a board is better passed over: a table's heading, the
// empty board from which a program starts, or a stray word. `boards` is how many came before.
bool doubts_excuse(const doubts *self, const output_part *part, uint64_t boards);

// Each part of the output goes to one of these.
void doubts_note_board(doubts *self, excerpt where, uint64_t boards);
void doubts_note_number(doubts *self, excerpt where, uint64_t boards);
void doubts_note_prose(doubts *self, excerpt where, uint64_t boards);
// For a part that is not a full board. Fails only without memory.
nq_status doubts_note_misfit(doubts *self, const output_part *part, const nq_budget *budget);

// At the end of the text. Returns whether it states a total, which is then `claimed.total`.
bool doubts_settle_total(doubts *self, uint64_t boards, bool unique);

// The refusal that names the first doubt, or the sizes if there are others than n.
reply *doubts_refuse(const doubts *self, bool has_boards);
