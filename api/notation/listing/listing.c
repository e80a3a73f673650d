#include "notation/listing/listing.h"

#include <stdio.h>

#include "allocate.h"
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
    span after_word = text;
    if (parse_number(next_token(&after_word, 0).text, &(uint32_t){0})) // also "1." and "1.0"
        text = after_word;
    else
        take_digits(&text);
    while (text.length && is_one_of(*text.data, " \t\"',;:.)]|=->"))
        take_byte(&text);
    return trim_tokens(text, TOKEN_SPACE | TOKEN_BAR);
}

// Cuts the remark off "2 4 1 3, checked" or "[2, 4, 1, 3] is valid".
static span before_remark(span text) {
    span board = text;
    while (board.length && !is_digit(span_end(board)[-1]) &&
           kind_of(span_end(board)[-1]) != TOKEN_CLOSE)
        board.length--;
    const span remark = span_from(text, span_end(board));
    return remark.length && kind_of(*remark.data) != TOKEN_WORD && is_title(remark) ? board : text;
}

// Words may be a title, or a label such as "Solution 3:" in front of a board.
static bool is_whole_board(const listing *self, const parsed_board *board) {
    if (board->notation == NOTATION_GRID || board->notation == NOTATION_FEN)
        return board->n > 1;
    return board->count == board->n && board->n >= 4 &&
           (board->notation != NOTATION_DIGITS || self->bare_digits);
}

static nq_status read_in_base(const listing *self, span text, parsed_board *board) {
    reader_options options = self->options;
    const nq_status status = read_board(text.data, text.length, &options, board);
    if (status == NQ_INVALID && self->finds_base && options.base && span_has(text, '0')) {
        parsed_board from_zero;
        options.base = 0;
        const nq_status second = read_board(text.data, text.length, &options, &from_zero);
        if (second == NQ_OK)
            *board = from_zero;
        return second;
    }
    if (status != NQ_OK || self->finds_base || board->base == options.base)
        return status;
    (void)snprintf(board->error, sizeof board->error,
                   "This board counts from 0, but the text as a whole is read from 1. Use one base "
                   "throughout, and add base=0 if it is 0.");
    return NQ_INVALID;
}

static nq_status read_part(const listing *self, span text, parsed_board *board) {
    if (text.length > MAX_PART_BYTES) {
        (void)snprintf(board->error, sizeof board->error,
                       "The board's text is longer than %d KiB. Check such a board with /verify.",
                       MAX_PART_BYTES >> 10);
        return NQ_INVALID;
    }
    if (self->rule.numbered)
        text = after_first_number(text);
    const nq_status status = read_in_base(self, text, board);
    const span bare = status == NQ_INVALID ? before_remark(text) : text;
    if (bare.length == text.length)
        return status;
    parsed_board retried;
    const nq_status second = read_in_base(self, bare, &retried);
    const bool whole = second == NQ_OK && is_whole_board(self, &retried);
    nq_free(whole ? board->squares : retried.squares);
    if (whole)
        *board = retried;
    return whole || second == NQ_NO_MEMORY ? second : status;
}

// Prose, or one word such as a time in seconds, which can be a board only in bare digits.
static bool is_prose(const listing *self, span text) {
    span rest = text;
    const span word = next_token(&rest, PUNCTUATION).text;
    if (first_token(rest, PUNCTUATION).kind == TOKEN_END && self->options.n > 1)
        return !self->bare_digits || !is_digit(*word.data) || span_has(word, '.');
    return is_title(text) || is_title(trim_tokens(text, PUNCTUATION));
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
    if ((status != NQ_OK || !is_whole_board(self, &part->board)) && is_prose(self, part->text))
        return NQ_OK;
    part->kind = status == NQ_OK ? PART_BOARD : PART_DAMAGED;
    self->boards++;
    return NQ_OK;
}
