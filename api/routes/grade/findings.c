#include "routes/grade/findings.h"

#include <inttypes.h>

#include "allocate.h"
#include "routes/verify/symmetry_class.h"
#include "wide_count.h"

_Static_assert((int)MAX_LISTING_N <= (int)MAX_CLASSIFIED_N, "unique needs every board's class");

bool findings_start(findings *self, const problem_spec *problem, size_t text_length,
                    const nq_budget *budget) {
    const finding_list empty = {.items = {.budget = budget, .maximum = MAX_REPLY_BYTES}};
    self->problem = problem;
    self->budget = budget;
    self->invalid = self->repeated = self->missing = empty;
    self->in_order = true;
    const uint32_t n = problem->notation.n;
    return solution_set_create(&self->solutions, n, text_length / n, budget);
}

void findings_free(findings *self) {
    solution_set_free(&self->solutions);
    buffer_free(&self->invalid.items);
    buffer_free(&self->repeated.items);
    buffer_free(&self->missing.items);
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

static void add_damaged(findings *self, const listing_part *part) {
    if (!add_item(&self->invalid))
        return;
    json item = json_begin();
    json_add_integer(&item, "position", self->boards);
    json_add_text(&item, "solution", NULL);
    json_add_raw(&item, "conflicts", "[]");
    json_add_text(&item, "text", quote(span_trim(part->text)).text);
    json_add_text(&item, "detail", part->board.error);
    finish_item(&self->invalid, &item);
}

static void add_invalid(findings *self, const squares *board, const conflicts *found,
                        const squares *missing_queens) {
    if (!add_item(&self->invalid))
        return;
    const uint32_t n = self->problem->notation.n, base = self->problem->notation.base;
    buffer text = {.budget = self->budget, .maximum = MAX_REPLY_BYTES};
    buffer_add_text(&text, "\"");
    char *room = buffer_room(&text, placement_length_bound(n, board->count));
    if (room)
        buffer_commit(&text, write_placement(n, base, board->items, board->count, room));
    buffer_add_text(&text, "\"");
    json item = json_begin();
    json_add_integer(&item, "position", self->boards);
    json_add_written(&item, "solution", &text);
    conflicts_write(&item, found, base);
    squares_echo(&item, "missing_queens", "missing_queens_total", missing_queens, base);
    finish_item(&self->invalid, &item);
}

// A board without one queen in each row has no place in the order.
static void check_order(findings *self, const squares *board) {
    const uint32_t n = self->problem->notation.n;
    if (board->count != n)
        return;
    for (uint32_t row = 0; row < n; row++)
        if (board->items[row].row != row)
            return;
    uint32_t row = 0;
    while (row < n && board->items[row].column == self->previous[row])
        row++;
    if (self->has_previous && (row == n || board->items[row].column < self->previous[row]))
        self->in_order = false;
    for (; row < n; row++)
        self->previous[row] = board->items[row].column;
    self->has_previous = true;
}

// For a valid board, which check_order has just copied.
static bool add_solution(findings *self, const squares *board) {
    symmetry_class class;
    if (self->problem->unique)
        classify_solution(board->items, self->problem->notation.n, &class);
    const uint32_t *columns = self->problem->unique ? class.canonical : self->previous;
    const uint64_t earlier = solution_set_find(&self->solutions, columns);
    if (!earlier)
        return solution_set_add(&self->solutions, columns, self->boards);
    if (add_item(&self->repeated))
        buffer_printf(&self->repeated.items, "{\"position\":%" PRIu64 ",\"same_as\":%" PRIu64 "}",
                      self->boards, earlier);
    return true;
}

bool findings_check(findings *self, const listing_part *part) {
    self->boards++;
    if (part->kind == PART_DAMAGED) {
        add_damaged(self, part);
        return true;
    }
    const problem_spec *problem = self->problem;
    const squares board = {.items = part->board.squares, .count = part->board.count};
    conflicts found;
    squares missing_queens;
    if (conflicts_find(problem->notation.n, &board, &problem->blocked, self->budget, &found) !=
            NQ_OK ||
        !squares_missing(&problem->queens, &board, self->budget, &missing_queens))
        return false;
    check_order(self, &board);
    const bool valid = board.count == problem->notation.n && !found.attack_count &&
                       !found.on_blocked_count && !missing_queens.count;
    if (!valid)
        add_invalid(self, &board, &found, &missing_queens);
    nq_free(missing_queens.items);
    return !valid || add_solution(self, &board);
}

void findings_expect(findings *self, const uint32_t *columns) {
    if (solution_set_find(&self->solutions, columns) || !add_item(&self->missing))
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

reply *findings_reply(findings *self, const nq_count *count) {
    const problem_spec *problem = self->problem;
    const uint32_t base = problem->notation.base;
    if (count && nq_widen(*count) < self->solutions.count)
        return refuse_for_status(NQ_INTERNAL);
    const nq_wide missing = count ? nq_widen(*count) - self->solutions.count : self->missing.total;
    const bool faultless = !self->invalid.total && !self->repeated.total && !missing;
    char digits[NQ_COUNT_TEXT_SIZE];
    json object = json_begin();
    json_add_integer(&object, "n", problem->notation.n);
    json_add_integer(&object, "base", base);
    squares_echo(&object, "queens", "queens_total", &problem->queens, base);
    squares_echo(&object, "blocked", "blocked_total", &problem->blocked, base);
    json_add_integer(&object, "boards", self->boards);
    json_add_raw(&object, "count", count ? nq_count_text(*count, digits) : "null");
    json_add_raw(&object, "correct", !count ? "null" : faultless ? "true" : "false");
    json_add_bool(&object, "in_order", self->in_order);
    json_add_integer(&object, "invalid_total", self->invalid.total);
    write_list(&object, "invalid", &self->invalid);
    json_add_integer(&object, "repeated_total", self->repeated.total);
    write_list(&object, "repeated", &self->repeated);
    json_add_raw(&object, "missing_total",
                 count ? nq_count_text(nq_count_of(missing), digits) : "null");
    write_list(&object, "missing", &self->missing);
    buffer body = {.budget = self->budget, .maximum = MAX_REPLY_BYTES};
    json_finish(&object, &body);
    return reply_with_verdict(reply_from_buffer(200, "application/json", &body),
                              count && faultless);
}
