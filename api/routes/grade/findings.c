#include "routes/grade/findings.h"

#include <inttypes.h>
#include <stdio.h>

#include "allocate.h"
#include "notation/reader/tokens.h"
#include "routes/verify/symmetry_class.h"
#include "wide_count.h"

_Static_assert((int)MAX_OUTPUT_N <= (int)MAX_CLASSIFIED_N, "unique needs every board's class");

bool findings_start(findings *self, const problem_spec *problem, const layout_detector *layout,
                    const nq_budget *budget) {
    const finding_list empty = {.items = {.budget = budget, .maximum = MAX_REPLY_BYTES}};
    const uint32_t n = problem->notation.n;
    const span text = layout->found.rest;
    self->problem = problem;
    self->budget = budget;
    self->has_fixed_height = layout->found.rule.lines;
    self->usual_notation = layout->usual_notation;
    self->invalid = self->repeated = self->missing = self->passed_over = empty;
    doubts_start(&self->doubts, &layout->found);
    self->n_is_given = layout->n_is_given;
    self->in_order = true;
    return solution_set_create(&self->solutions, n, text.length / (n + 1), budget);
}

void findings_free(findings *self) {
    solution_set_free(&self->solutions);
    buffer_free(&self->invalid.items);
    buffer_free(&self->repeated.items);
    buffer_free(&self->missing.items);
    buffer_free(&self->passed_over.items);
}

// Counts one more item. If it is to be listed, begins it and returns true.
static bool add_item(finding_list *list) {
    if (++list->total > MAX_LISTED)
        return false;
    buffer_add_text(&list->items, list->total > 1 ? "," : "");
    return true;
}

static void finish_item(finding_list *list, json *item) {
    json_finish(item, &list->items);
    if (list->items.status == BUFFER_OK)
        buffer_commit(&list->items, list->items.data + list->items.length - 1); // its newline
}

static void keep_first(excerpt *first, excerpt where) {
    if (!first->line)
        *first = where;
}

static void pass_over(findings *self, excerpt where) {
    keep_first(&self->first_passed_over, where);
    if (!add_item(&self->passed_over))
        return;
    json item = json_begin();
    json_add_integer(&item, "line", where.line);
    json_add_text(&item, "text", quote(where.text).text);
    finish_item(&self->passed_over, &item);
}

static void add_unreadable(findings *self, excerpt where, const char *cause) {
    self->boards++;
    self->unsure_boards++;
    doubt(&self->doubts, where, cause);
    if (!add_item(&self->invalid))
        return;
    json item = json_begin();
    json_add_integer(&item, "position", self->boards);
    json_add_integer(&item, "line", where.line);
    json_add_text(&item, "solution", NULL);
    json_add_raw(&item, "conflicts", "[]");
    json_add_text(&item, "text", quote(where.text).text);
    json_add_text(&item, "detail", cause);
    finish_item(&self->invalid, &item);
}

// A board, and what keeps it from being a solution.
typedef struct {
    excerpt where;
    input_notation notation;
    squares queens, missing_queens;
    conflicts found;
} checked_board;

typedef struct {
    char text[MAX_QUOTED];
} sentence;

static sentence explain(const findings *self, const checked_board *board) {
    static const char *const lines[] = {
        [NQ_ROW] = "row", [NQ_COLUMN] = "column", [NQ_DIAGONAL] = "diagonal"};
    const uint32_t n = self->problem->notation.n, base = self->problem->notation.base;
    const conflicts *found = &board->found;
    sentence why;
    if (board->queens.count != n) {
        (void)snprintf(why.text, sizeof why.text, "The board has %zu queen%s, and needs %u.",
                       board->queens.count, board->queens.count == 1 ? "" : "s", n);
    } else if (found->attack_count) {
        const nq_conflict pair = found->attacks[0];
        (void)snprintf(why.text, sizeof why.text, "The queens on %u:%u and %u:%u share a %s.",
                       pair.first.row + base, pair.first.column + base, pair.second.row + base,
                       pair.second.column + base, lines[pair.line]);
    } else {
        const nq_square square =
            found->on_blocked_count ? found->on_blocked[0] : board->missing_queens.items[0];
        (void)snprintf(why.text, sizeof why.text, "The %s on %u:%u %s.",
                       found->on_blocked_count ? "queen" : "given queen", square.row + base,
                       square.column + base,
                       found->on_blocked_count ? "is on a blocked square" : "is missing");
    }
    return why;
}

// Why an invalid board may be no board at all, or NULL.
static const char *other_meaning(const findings *self, const checked_board *board) {
    const uint32_t n = self->problem->notation.n;
    const squares *queens = &board->queens;
    size_t zeros = 0, in_own_column = 0;
    for (size_t i = 0; i < queens->count; i++) {
        zeros += queens->items[i].column + self->problem->notation.base == 0;
        in_own_column += queens->items[i].column == i;
    }
    if (2 * queens->count <= n)
        return "It may be a step of a trace. Print only the solutions.";
    if (board->notation <= NOTATION_DIGITS && n > 2 && zeros + 1 >= n)
        return "It may be one row of a grid. Print a grid as n lines of n squares.";
    if (queens->count >= 2 * (size_t)n && !self->solutions.count)
        return "It may be several boards side by side. Print one below another.";
    if (self->doubts.may_be_cut && !self->solutions.count)
        return "Its start may be in the text above. End a prompt with a line break.";
    if (board->notation != self->usual_notation)
        return "It is not written as the other boards are. Leave it out if it is none.";
    if (board->notation == NOTATION_LIST && n >= 4 && in_own_column == n)
        return "It may be a heading that numbers the rows. Leave it out if it is.";
    return NULL;
}

static void add_invalid(findings *self, const checked_board *board) {
    const uint32_t n = self->problem->notation.n, base = self->problem->notation.base;
    self->boards++;
    const char *meaning = other_meaning(self, board);
    self->unsure_boards += meaning != NULL;
    self->doubts.room += meaning != NULL;
    self->short_boards += !meaning && board->queens.count < n;
    if (!self->doubts.first[0] && (meaning || board->queens.count < n)) {
        char cause[2 * MAX_QUOTED];
        (void)snprintf(cause, sizeof cause, "%s %s", explain(self, board).text,
                       meaning ? meaning : "If it is a step of a trace, print only the solutions.");
        doubt(&self->doubts, board->where, cause);
    }
    if (!add_item(&self->invalid))
        return;
    const squares *queens = &board->queens;
    buffer text = {.budget = self->budget, .maximum = MAX_REPLY_BYTES};
    buffer_add_text(&text, "\"");
    char *room = buffer_room(&text, placement_length_bound(n, queens->count));
    if (room)
        buffer_commit(&text, write_placement(n, base, queens->items, queens->count, room));
    buffer_add_text(&text, "\"");
    json item = json_begin();
    json_add_integer(&item, "position", self->boards);
    json_add_integer(&item, "line", board->where.line);
    json_add_written(&item, "solution", &text);
    conflicts_write(&item, &board->found, base);
    squares_echo(&item, "missing_queens", "missing_queens_total", &board->missing_queens, base);
    json_add_text(&item, "detail", explain(self, board).text);
    finish_item(&self->invalid, &item);
}

// Copies a board with one queen in each row into `columns`. No other has a place in the order.
static bool list_columns(const squares *queens, uint32_t n, uint32_t *columns) {
    uint32_t row = 0;
    for (; queens->count == n && row < n && queens->items[row].row == row; row++)
        columns[row] = queens->items[row].column;
    return row == n;
}

// Negative, zero or positive, as the board is less than, equal to or greater than the one before.
static int compare_with_previous(const findings *self, const uint32_t *columns) {
    for (uint32_t row = 0; self->has_previous && row < self->problem->notation.n; row++)
        if (columns[row] != self->previous[row])
            return columns[row] < self->previous[row] ? -1 : 1;
    return !self->has_previous;
}

static void check_order(findings *self, const uint32_t *columns, input_notation notation) {
    self->in_order &= compare_with_previous(self, columns) > 0;
    memcpy(self->previous, columns, self->problem->notation.n * sizeof *columns);
    self->previous_notation = notation;
    self->has_previous = true;
}

// A solution that comes again in another notation, as a list and then as a grid, counts once.
static bool add_solution(findings *self, const checked_board *board, const uint32_t *columns) {
    symmetry_class class;
    if (self->problem->unique)
        classify_solution(board->queens.items, self->problem->notation.n, &class);
    solution_entry *entry =
        solution_set_add(&self->solutions, self->problem->unique ? class.canonical : columns);
    if (!entry)
        return false;
    const input_notation notation =
        board->notation == NOTATION_DIGITS ? NOTATION_LIST : board->notation;
    const bool is_repeated = entry->notations >> notation & 1;
    entry->notations |= (uint8_t)(1U << notation);
    self->solutions_in[notation] += !is_repeated;
    if (entry->position && !is_repeated)
        return true;
    self->boards++;
    check_order(self, columns, board->notation);
    if (board->notation != self->usual_notation)
        keep_first(&self->first_unusual, board->where);
    if (!is_repeated)
        entry->position = self->boards & (UINT64_MAX >> 8);
    else if (add_item(&self->repeated))
        buffer_printf(&self->repeated.items, "{\"position\":%" PRIu64 ",\"same_as\":%" PRIu64 "}",
                      self->boards, (uint64_t)entry->position);
    return true;
}

static void note_ends(findings *self, const parsed_board *list) {
    const uint32_t first = list->squares[0].column + list->base,
                   last = list->squares[list->count - 1].column + list->base;
    self->lists++;
    self->zero_first += first == 0;
    self->zero_last += last == 0;
    self->number_last += last == self->boards + 1;
}

static bool check_board(findings *self, const parsed_board *read, excerpt where) {
    const problem_spec *problem = self->problem;
    const uint32_t n = problem->notation.n;
    checked_board board;
    board.where = where;
    board.notation = read->notation;
    board.queens = (squares){.items = read->squares, .count = read->count};
    if (conflicts_find(n, &board.queens, &problem->blocked, self->budget, &board.found) != NQ_OK ||
        !squares_missing(&problem->queens, &board.queens, self->budget, &board.missing_queens))
        return false;
    uint32_t *columns = self->columns;
    const bool is_full = list_columns(&board.queens, n, columns);
    const bool valid = is_full && !board.found.attack_count && !board.found.on_blocked_count &&
                       !board.missing_queens.count;
    if (is_full && read->notation <= NOTATION_DIGITS)
        note_ends(self, read);
    const bool is_printed_again = is_full && !valid && board.notation != self->previous_notation &&
                                  compare_with_previous(self, columns) == 0;
    if (!valid && !is_printed_again) {
        add_invalid(self, &board);
        if (is_full)
            check_order(self, columns, board.notation);
    }
    nq_free(board.missing_queens.items);
    return !valid || add_solution(self, &board, columns);
}

bool findings_check(findings *self, const output_part *part) {
    if (part->kind == PART_DECORATION)
        return true;
    const excerpt where = doubts_locate(&self->doubts, part->text);
    const parsed_board *board = &part->board;
    if (part->kind == PART_NUMBER) {
        doubts_note_number(&self->doubts, where, self->boards);
        pass_over(self, where);
        return true;
    }
    if (part->kind == PART_PROSE || doubts_excuse(&self->doubts, part, self->boards)) {
        if (part->kind != PART_BOARD)
            doubts_note_prose(&self->doubts, where, self->boards);
        pass_over(self, where);
        return true;
    }
    keep_first(&self->first_board, where);
    doubts_note_board(&self->doubts, where, self->boards);
    const bool fits =
        part->kind == PART_BOARD && (board->count >= board->n || board->notation == NOTATION_GRID);
    self->ends_in_misfit = !fits;
    if (!fits && doubts_note_misfit(&self->doubts, part, self->budget) != NQ_OK)
        return false;
    if (part->kind == PART_BOARD)
        return check_board(self, board, where);
    add_unreadable(self, where, board->error);
    return true;
}

static uint64_t understood_boards(const findings *self) {
    return self->boards - self->unsure_boards - self->short_boards;
}

bool findings_are_hopeless(const findings *self) {
    enum { MAX_SURPLUS = 1000 };
    return self->boards > 2 * understood_boards(self) + MAX_SURPLUS;
}

reply *findings_close(findings *self) {
    doubts *noted = &self->doubts;
    const uint64_t understood = understood_boards(self);
    // Without a board, only silence or a total of 0 is understood.
    const bool says_none = noted->number.line || (noted->claimed.kind && !noted->claimed.total);
    if (!self->boards && self->passed_over.total && (!says_none || noted->room))
        doubt(noted, noted->first_room.line ? noted->first_room : self->first_passed_over,
              NO_BOARD_FOUND);
    self->states_total = doubts_settle_total(noted, self->boards, self->problem->unique);
    // A list may give each column's row, and the grid beside it is then no further solution.
    uint64_t most_in_one_notation = 0;
    for (input_notation notation = 0; notation <= NOTATION_GRID; notation++)
        if (self->solutions_in[notation] > most_in_one_notation)
            most_in_one_notation = self->solutions_in[notation];
    if (most_in_one_notation < self->solutions.count)
        doubt(noted, self->first_unusual,
              "This may be a further solution, or one that is also printed in another way. Print "
              "them all in one way.");
    // With nothing between the grids, a line too few puts every later cut in the wrong place.
    const bool is_shifted = self->has_fixed_height && self->ends_in_misfit;
    const bool is_in_doubt =
        is_shifted || noted->other_size_count || self->boards > 2 * understood ||
        (!self->boards && noted->first[0]) ||
        (!self->solutions.count && self->unsure_boards && self->unsure_boards >= understood);
    return is_in_doubt ? doubts_refuse(&self->doubts, understood_boards(self)) : NULL;
}

void findings_expect(findings *self, const uint32_t *columns) {
    if (solution_set_has(&self->solutions, columns) || !add_item(&self->missing))
        return;
    const board_notation *notation = &self->problem->notation;
    const char *quote_mark = format_is_json(notation->format) ? "" : "\"";
    buffer *items = &self->missing.items;
    buffer_add_text(items, quote_mark);
    char *room = buffer_room(items, solution_length(notation));
    if (room)
        buffer_commit(items, write_solution(notation, columns, room));
    buffer_add_text(items, quote_mark);
}

static void write_list(json *object, const char *name, finding_list *list) {
    buffer_prepend(&list->items, "[", 1);
    buffer_add_text(&list->items, "]");
    json_add_written(object, name, &list->items);
}

// Whether what was understood shows a fault, whatever the rest of the text means.
static bool has_sure_fault(const findings *self, nq_wide missing) {
    const bool short_are_rare =
        2 * (self->short_boards + self->unsure_boards) <= understood_boards(self);
    const uint64_t excused = self->unsure_boards + (short_are_rare ? 0 : self->short_boards);
    const bool wrong_total = self->states_total && self->doubts.claimed.total != self->boards;
    return self->invalid.total > excused || self->repeated.total || missing > self->doubts.room ||
           (wrong_total && !missing && !self->doubts.first[0]);
}

// Why an entry of every list may be no queen, or NULL.
static const char *spare_entry(const findings *self) {
    if (self->lists < 2)
        return NULL;
    if (self->number_last == self->lists)
        return "The last entry of each list may be its number. Print the queens alone.";
    if (!self->n_is_given && MAX(self->zero_first, self->zero_last) == self->lists)
        return "Every list has a 0 at the same end. Leave it out if it is an array's unused slot, "
               "or give n if it is a queen.";
    return NULL;
}

reply *findings_reply(findings *self, const nq_count *count) {
    const problem_spec *problem = self->problem;
    const uint32_t base = problem->notation.base;
    if (count && nq_widen(*count) < self->solutions.count)
        return refuse_for_status(NQ_INTERNAL);
    const nq_wide missing = count ? nq_widen(*count) - self->solutions.count : self->missing.total;
    const bool faultless = !has_sure_fault(self, missing);
    const char *spare = faultless ? NULL : spare_entry(self);
    if (spare) {
        self->doubts.first[0] = '\0'; // Other doubts may only follow from this one.
        doubt(&self->doubts, self->first_board, spare);
    }
    if (faultless && missing)
        doubt(&self->doubts, self->doubts.first_room,
              "Solutions seem to be missing, but the text from here on may hold them. Print each "
              "board as a list (2 4 1 3) or a grid.");
    if (spare || (faultless && self->doubts.first[0]))
        return doubts_refuse(&self->doubts, understood_boards(self));
    char digits[NQ_COUNT_TEXT_SIZE];
    json object = json_begin();
    json_add_integer(&object, "n", problem->notation.n);
    json_add_integer(&object, "base", base);
    squares_echo(&object, "queens", "queens_total", &problem->queens, base);
    squares_echo(&object, "blocked", "blocked_total", &problem->blocked, base);
    json_add_integer(&object, "boards", self->boards);
    json_add_raw(&object, "count", count ? nq_count_text(*count, digits) : "null");
    json_add_raw(&object, "correct", !faultless ? "false" : count ? "true" : "null");
    if (self->states_total)
        json_add_integer(&object, "stated_total", self->doubts.claimed.total);
    json_add_bool(&object, "in_order", self->in_order);
    json_add_integer(&object, "invalid_total", self->invalid.total);
    write_list(&object, "invalid", &self->invalid);
    json_add_integer(&object, "repeated_total", self->repeated.total);
    write_list(&object, "repeated", &self->repeated);
    json_add_raw(&object, "missing_total",
                 count ? nq_count_text(nq_count_of(missing), digits) : "null");
    write_list(&object, "missing", &self->missing);
    json_add_integer(&object, "passed_over_total", self->passed_over.total);
    write_list(&object, "passed_over", &self->passed_over);
    buffer body = {.budget = self->budget, .maximum = MAX_REPLY_BYTES};
    json_finish(&object, &body);
    return reply_with_verdict(reply_from_buffer(200, "application/json", &body),
                              count && faultless);
}
