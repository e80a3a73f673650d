#include "routes/grade/doubts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "allocate.h"
#include "notation/reader/captions.h"

void doubts_start(doubts *self, const output_reader *output) {
    *self = (doubts){.text = output->rest,
                     .located = {output->rest, 1},
                     .n = output->options.n,
                     .bare_digits = output->bare_digits};
}

excerpt doubts_locate(doubts *self, span part) {
    part = span_trim(part);
    for (const char *at = self->located.text.data; at < part.data; at++)
        self->located.line +=
            *at == '\n' || (*at == '\r' && !span_starts_with(span_from(self->text, at), "\r\n"));
    self->located.text = part;
    return self->located;
}

void doubt(doubts *self, excerpt where, const char *cause) {
    if (!self->first[0])
        (void)snprintf(self->first, sizeof self->first, "Line %" PRIu64 ", '%s': %s", where.line,
                       quote(take_until(&where.text, TOKEN_NEWLINE)).text, cause);
}

static uint64_t value_of(excerpt number) {
    uint64_t value;
    span_to_integer(lone_number(trim_tokens(number.text, PUNCTUATION)), &value);
    return value;
}

static void doubt_number(doubts *self, excerpt number) {
    doubt(self, number,
          "This number is neither the size, nor the count of the boards. It may be a wrong total "
          "or a damaged board. Mend it, or print a word that says what it is.");
}

static void note_claim(doubts *self, excerpt where, total_claim claim, uint64_t boards) {
    if (!boards && claim.kind == CLAIMS_TOTAL && claim.total == self->n)
        claim.kind = CLAIMS_PERHAPS; // In a title, this number may be the size.
    const total_claim earlier = self->claimed;
    const bool both_sure = claim.kind == CLAIMS_TOTAL && earlier.kind == CLAIMS_TOTAL;
    if (both_sure && claim.total != earlier.total)
        doubt(self, where, "The output states two different totals. Leave one of them out.");
    if (outranks(claim, earlier, boards)) {
        self->claim = where;
        self->claimed = claim;
    }
}

// Whether a number may count the boards, from 0 or 1, before or after each.
static bool counts_boards(uint64_t value, uint64_t boards) {
    return value + 1 >= boards && value <= boards + 1;
}

// A number before a board counts the boards. Before the first, it may also be n or the total.
static void settle_number(doubts *self, uint64_t boards) {
    if (!self->number.line)
        return;
    const uint64_t value = value_of(self->number);
    const bool counts = counts_boards(value, boards);
    if (!counts && (boards || (value != self->n && self->opening.line)))
        doubt_number(self, self->number);
    else if (!counts && value != self->n)
        self->opening = self->number;
    self->number.line = 0;
}

static span label_of(span text) {
    size_t length = 0;
    while (length < text.length && !is_digit(text.data[length]) &&
           !(kind_of(text.data[length]) & (TOKEN_OPEN | TOKEN_NEWLINE)))
        length++;
    return (span){text.data, length};
}

static void note_title(doubts *self, excerpt where) {
    const total_claim claim = find_total_in_title(where.text, self->n);
    if (claim.kind) {
        self->title = where;
        self->titled = claim;
    }
}

void doubts_note_board(doubts *self, excerpt where, uint64_t boards) {
    const span text = where.text;
    note_title(self, where);
    settle_number(self, boards);
    self->marks = 0;
    const bool has_label = text.length && is_wordy(*text.data) && !span_has(text, '\n');
    self->label = has_label ? label_of(text) : (span){0};
    // Only a total above all the boards, or below them, is that of the whole output.
    const total_claim claimed = self->claimed;
    const bool is_stated = claimed.kind >= CLAIMS_PERHAPS;
    const bool is_running = is_stated && counts_boards(claimed.total, boards);
    self->counts_along |= is_running && boards;
    if (!is_stated || (is_running && (boards || claimed.total)))
        self->claimed = (total_claim){0};
}

// Every n marks between two boards are room for one more.
static void add_marks(doubts *self, excerpt where, size_t marks) {
    if (marks && !self->marks && !self->room)
        self->first_room = where;
    self->room += (self->marks + marks) / self->n;
    self->marks = (self->marks + marks) % self->n;
}

void doubts_note_number(doubts *self, excerpt where, uint64_t boards) {
    settle_number(self, boards);
    add_marks(self, where, self->n > 1);
    self->number = where;
}

// Whether a line labels the n columns of a table, as ",0,1,2,3" and "id,q1,q2,q3,q4" do.
static bool is_heading(span line, uint32_t n) {
    uint32_t labels = 0, previous = 0;
    span first_name = {0};
    for (span word; (word = next_token(&line, PUNCTUATION).text).length;) {
        const span name = label_of(word);
        span digits = span_after(word, name.length);
        if (!digits.length)
            continue;
        const uint32_t number = take_digits(&digits);
        first_name = labels ? first_name : name;
        if (digits.length || !span_same_bytes(name, first_name) ||
            (labels++ ? number != previous + 1 : number > 1))
            return false;
        previous = number;
    }
    return labels >= 4 && labels >= n;
}

// How many entries of a board may follow the last word of a line. A decimal, a time of day and a
// date are none, but "a1" is one and "2-4-1" is three.
static size_t trailing_entries(span line, bool bare_digits) {
    size_t entries = 0;
    while (line.length && span_end(line)[-1] != ':') {
        span word = take_until(&line, WHITESPACE | DELIMITERS | BRACKETS), rest = word;
        if (next_letters(&rest).length >= 2)
            entries = 0;
        else if (span_has(word, '.') || !count_marks(word, 0))
            continue;
        else if (word.length >= 4 && (word.data[1] == '-' || word.data[2] == '-'))
            entries += count_marks(word, 1);
        else
            entries += bare_digits && is_number(word) ? word.length : word.length < 4;
    }
    return entries;
}

void doubts_note_prose(doubts *self, excerpt where, uint64_t boards) {
    if (!boards && is_heading(where.text, self->n))
        return;
    note_title(self, where);
    const size_t marks = count_marks(where.text, self->n);
    add_marks(self, where, marks);
    if (self->label.length > 1 && span_same_bytes(label_of(where.text), self->label))
        doubt(self, where, "It begins as the boards do, but holds no whole board.");
    const total_claim claim =
        marks || !boards ? find_total(where.text, self->n, boards) : (total_claim){0};
    note_claim(self, where, claim, boards);
    const bool is_total = claim.kind > CLAIMS_NEAR || span_starts_with(where.text, "total");
    // Below boards in bare digits, one long number is more likely a count of nodes.
    const size_t entries =
        marks && !is_total ? trailing_entries(where.text, self->bare_digits && !boards) : 0;
    self->may_be_cut |= !boards && entries >= 2;
    if (entries >= 3 && entries + 1 >= self->n)
        doubt(self, where, "It seems to end in a damaged board.");
}

// One word such as a time in seconds is no board, unless it may be a row of one.
static bool is_stray_word(span text) {
    const span word = next_token(&text, PUNCTUATION).text;
    bool has_piece = false;
    for (size_t i = 0; i < word.length; i++)
        has_piece |= is_piece(word.data[i]);
    return first_token(text, PUNCTUATION).kind == TOKEN_END && !has_piece &&
           (!is_digit(*word.data) || span_has(word, '.'));
}

bool doubts_excuse(const doubts *self, const output_part *part, uint64_t boards) {
    const parsed_board *board = part->kind == PART_BOARD ? &part->board : NULL;
    const bool is_full = board && board->count >= self->n;
    if (!boards && board && board->notation == NOTATION_GRID && !board->count)
        return true;
    // "1 2 3 4" is also the first board of a program that forgets the diagonals, but "c1 c2 c3 c4"
    // is not.
    if (!boards && (!is_full || board->notation == NOTATION_CHESS) &&
        is_heading(part->text, self->n))
        return true;
    return !is_full && self->n > 1 && is_stray_word(part->text);
}

static void add_size(doubts *self, uint32_t n) {
    for (size_t i = 0; i < self->other_size_count; i++)
        if (self->other_sizes[i] == n)
            return;
    if (self->other_size_count < MAX_NAMED_SIZES)
        self->other_sizes[self->other_size_count++] = n;
}

// Only a solution shows another size, since a board with an entry too few may pass for a smaller
// one.
nq_status doubts_note_misfit(doubts *self, const output_part *part, const nq_budget *budget) {
    if (part->kind == PART_UNREADABLE)
        self->room += (part->text.length + self->n - 1) / self->n;
    const reader_options any_size = {.role = ROLE_SOLUTION, .base = 1, .budget = budget};
    parsed_board board;
    nq_status status = read_board(part->text.data, part->text.length, &any_size, &board);
    nq_conflict conflict;
    size_t conflicts = 1;
    if (status == NQ_OK && board.n != self->n && board.n >= 4 && board.count == board.n)
        status = nq_find_conflicts(board.n, board.squares, board.count, budget, &conflict, 1,
                                   &conflicts);
    if (status == NQ_OK && !conflicts)
        add_size(self, board.n);
    nq_free(board.squares);
    return status == NQ_INVALID ? NQ_OK : status;
}

static void expect_total(doubts *self, excerpt number, uint64_t boards) {
    if (number.line && value_of(number) != boards)
        doubt_number(self, number);
    else if (number.line)
        note_claim(self, number, (total_claim){CLAIMS_PERHAPS, boards}, boards);
}

bool doubts_settle_total(doubts *self, uint64_t boards, bool unique) {
    if (self->titled.kind)
        note_claim(self, self->title, self->titled, boards);
    expect_total(self, self->opening, boards);
    expect_total(self, self->number, boards);
    const total_claim claimed = self->claimed;
    if (!claimed.kind || claimed.total == boards)
        return claimed.kind > CLAIMS_NEAR;
    // With `unique`, the total may count the boards that were not printed too.
    if (claimed.kind == CLAIMS_TOTAL && !unique && !self->counts_along)
        return true;
    char cause[MAX_QUOTED];
    (void)snprintf(cause, sizeof cause,
                   "This may be the total, but the output has %" PRIu64
                   " board%s. Mend it, or leave it out.",
                   boards, boards == 1 ? "" : "s");
    doubt(self, self->claim, cause);
    return false;
}

static int compare_sizes(const void *one, const void *other) {
    return (int)*(const uint32_t *)one - (int)*(const uint32_t *)other;
}

static reply *refuse_sizes(const doubts *self, bool has_boards) {
    uint32_t sizes[MAX_NAMED_SIZES + 1];
    size_t count = self->other_size_count;
    memcpy(sizes, self->other_sizes, sizeof self->other_sizes);
    if (has_boards)
        sizes[count++] = self->n;
    if (count == 1)
        return refuse(ERROR_INVALID_PARAMETER, "solutions",
                      "The output has solutions of size %u, but n is %u. Give the n that the "
                      "program was run with.",
                      sizes[0], self->n);
    qsort(sizes, count, sizeof *sizes, compare_sizes);
    char named[sizeof " and 1000000" * (MAX_NAMED_SIZES + 1)], *end = named;
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%s%u", !i ? "" : i + 1 < count ? ", " : " and ", sizes[i]);
    return refuse(ERROR_INVALID_PARAMETER, "solutions",
                  "The output has boards of several sizes, among them %s. Grade the output for one "
                  "n at a time or, if they do have one size, give n.",
                  named);
}

reply *doubts_refuse(const doubts *self, bool has_boards) {
    if (self->other_size_count)
        return refuse_sizes(self, has_boards);
    const bool has_line_ends = span_has(self->text, '\n') || span_has(self->text, '\r');
    return refuse(ERROR_INVALID_PARAMETER, "solutions", "No verdict can be given. %s%s",
                  self->first,
                  has_line_ends || has_boards
                      ? ""
                      : " The text has no line ends: curl drops those of a file with -d, "
                        "and keeps them with --data-binary.");
}
