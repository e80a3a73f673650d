#include "notation/listing/listing.h"

#include <stdio.h>

#include "notation/reader/captions.h"

// Ruled lines, the brackets around a list of boards, their numbers and their total.
static bool is_no_board(const listing *self, span text) {
    if (!trim_tokens(text, PUNCTUATION).length)
        return true;
    span digits = lone_number(text);
    if (!digits.length)
        return is_ruled_line(text) || is_border(text);
    if (self->options.n == 1) // whose board is a number too, unless it is drawn
        return self->boards || span_is(first_token(self->rest, PUNCTUATION).text, "q");
    return digits.length < 4 || !self->bare_digits;
}

static span after_first_number(span text) {
    while (text.length && !is_digit(*text.data))
        take_byte(&text);
    take_digits(&text);
    while (text.length && is_one_of(*text.data, " \t,;:.)]|=->"))
        take_byte(&text);
    return text;
}

static nq_status read_part(const listing *self, span text, parsed_board *board) {
    reader_options options = self->options;
    if (text.length > MAX_PART_BYTES) {
        *board = (parsed_board){0};
        (void)snprintf(board->error, sizeof board->error,
                       "The board's text is longer than %d KiB. Check such a board with /verify.",
                       MAX_PART_BYTES >> 10);
        return NQ_INVALID;
    }
    if (self->rule.numbered)
        text = after_first_number(text);
    nq_status status = read_board(text.data, text.length, &options, board);
    if (status == NQ_INVALID && self->finds_base && options.base && span_has(text, '0')) {
        options.base = 0;
        return read_board(text.data, text.length, &options, board);
    }
    if (status != NQ_OK || self->finds_base || board->base == options.base)
        return status;
    (void)snprintf(board->error, sizeof board->error,
                   "This board counts from 0, but the text as a whole is read from 1. Use one base "
                   "throughout, and add base=0 if it is 0.");
    return NQ_INVALID;
}

// Words may be a title, or a label such as "Solution 3:" in front of a board.
static bool is_whole_board(const listing *self, const parsed_board *board) {
    if (board->notation == NOTATION_GRID || board->notation == NOTATION_FEN)
        return board->n > 1;
    return board->count == board->n && board->n >= 4 &&
           (board->notation != NOTATION_DIGITS || self->bare_digits);
}

nq_status listing_read(listing *self, listing_part *part) {
    part->kind = PART_OTHER;
    part->text = take_part(&self->rest, &self->rule);
    part->board.squares = NULL;
    if (is_no_board(self, part->text))
        return NQ_OK;
    const nq_status status = read_part(self, part->text, &part->board);
    if (status != NQ_OK && status != NQ_INVALID)
        return status;
    if ((status != NQ_OK || !is_whole_board(self, &part->board)) &&
        is_title(trim_tokens(part->text, PUNCTUATION)))
        return NQ_OK;
    part->kind = status == NQ_OK ? PART_BOARD : PART_DAMAGED;
    self->boards++;
    return NQ_OK;
}
