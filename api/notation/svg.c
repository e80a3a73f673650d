// One unit is one square. Colours are attributes, because the security policy allows no style
// sheet, and each layer is a single path, so that no seams show and a crowded board stays small.
#include "notation/svg.h"

#define FRAME "#3d2f25"
#define LIGHT_SQUARE "#f3e3c3"
#define DARK_SQUARE "#c39a6b"
#define FAINT_SQUARE "#e0c699"
#define BLOCKED "#566170"
#define BLOCKED_CROSS "#c5ccd6"
#define QUEEN "#20242e"
#define QUEEN_TRIM "#fbf3df"
#define ATTACK "#d0202e"
#define FAULTY_QUEEN "#9c1220"
#define FAULTY_SQUARE "#f5988c"

enum {
    MAX_BOLD_N = 20,     // beyond this, strong chequers drown the queens
    MAX_DETAILED_N = 40, // beyond this, a square is too small for a figure, and queens are discs
};

// Drawn on a square of 100 units. It takes its fill from the place where it is used.
static const char queen_figure[] =
    "<defs><g id=\"queen\" transform=\"scale(.01)\">"
    "<path d=\"M28 66C25 57 19 45 13 30l3-1 16 20-3-28 3-1 11.5 26 5-29h3l5 29L68 20l3 1-3 28 "
    "16-20 "
    "3 1C81 45 75 57 72 66q-2 5 1 11c6 2 7 5 7 9q-30 6-60 0c0-4 1-7 7-9q3-6 1-11z\"/>"
    "<circle cx=\"14\" cy=\"29\" r=\"5.5\"/><circle cx=\"30.5\" cy=\"20\" r=\"5.5\"/>"
    "<circle cx=\"50\" cy=\"16\" r=\"5.5\"/><circle cx=\"69.5\" cy=\"20\" r=\"5.5\"/>"
    "<circle cx=\"86\" cy=\"29\" r=\"5.5\"/>"
    "<path fill=\"none\" stroke=\"" QUEEN_TRIM "\" stroke-width=\"2.2\" stroke-linecap=\"round\" "
    "d=\"M33 66q17-5 34 0M33 77q17-4 34 0\"/></g></defs>\n";

typedef struct {
    uint64_t rows[MAX_PICTURE_N][MAX_PICTURE_N / 64];
} square_set;

static void add_square(square_set *set, nq_square square) {
    set->rows[square.row][square.column / 64] |= (uint64_t)1 << square.column % 64;
}

static bool has_square(const square_set *set, uint32_t row, uint32_t column) {
    return set->rows[row][column / 64] >> column % 64 & 1;
}

// printf would follow the locale, so fractions are written as hundredths.
static void add_hundredths(buffer *svg, const char *before, uint32_t hundredths) {
    buffer_printf(svg, "%s%u.%02u", before, hundredths / 100, hundredths % 100);
}

static void open_picture(const svg_board *board, buffer *svg) {
    const uint32_t n = board->n, margin = 2 * n, side = 100 * n + 2 * margin;
    const uint32_t pixels = n <= 4 ? 260 : n <= 16 ? 65 * n : n <= MAX_DETAILED_N ? 1040 : 1600;
    buffer_printf(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                  "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%u\" height=\"%u\"",
                  pixels, pixels);
    add_hundredths(svg, " viewBox=\"-", margin);
    add_hundredths(svg, " -", margin);
    add_hundredths(svg, " ", side);
    add_hundredths(svg, " ", side);
    buffer_printf(svg, "\" role=\"img\">\n<title>%u by %u board with %zu %s</title>\n", n, n,
                  board->queen_count, board->queen_count == 1 ? "queen" : "queens");
    buffer_printf(svg,
                  "<rect width=\"%u\" height=\"%u\" stroke=\"" FRAME "\" stroke-linejoin=\"round\"",
                  n, n);
    add_hundredths(svg, " stroke-width=\"", 2 * margin);
    buffer_add_text(svg, "\"/>\n");
}

// Every other row and every other column, which cancel where they cross.
static void draw_chequers(uint32_t n, buffer *svg) {
    buffer_printf(svg, "<rect width=\"%u\" height=\"%u\" fill=\"" LIGHT_SQUARE "\"/>\n", n, n);
    if (n == 1)
        return;
    buffer_printf(svg, "<path fill=\"%s\" fill-rule=\"evenodd\" d=\"",
                  n <= MAX_BOLD_N ? DARK_SQUARE : FAINT_SQUARE);
    for (uint32_t line = 1; line < n; line += 2)
        buffer_printf(svg, "M0 %uh%uv1H0zM%u 0v%uh1V0z", line, n, line, n);
    buffer_add_text(svg, "\"/>\n");
}

// A run of squares is one stroke, as wide as a row.
static void fill_squares(uint32_t n, const square_set *set, const char *paint, buffer *svg) {
    buffer_printf(svg, "<path fill=\"none\" %s d=\"", paint);
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = 0, pen = 0; column < n; column++) {
            const uint32_t start = column;
            while (column < n && has_square(set, row, column))
                column++;
            if (column == start)
                continue;
            if (pen)
                buffer_printf(svg, "m%u 0h%u", start - pen, column - start);
            else
                buffer_printf(svg, "M%u %u.5h%u", start, row, column - start);
            pen = column;
        }
    buffer_add_text(svg, "\"/>\n");
}

static void draw_blocked(const svg_board *board, const square_set *blocked, buffer *svg) {
    if (board->n > MAX_DETAILED_N) {
        fill_squares(board->n, blocked, "stroke=\"" BLOCKED "\" opacity=\".6\"", svg);
        return;
    }
    fill_squares(board->n, blocked, "stroke=\"" BLOCKED "\"", svg);
    buffer_add_text(svg, "<path fill=\"none\" stroke=\"" BLOCKED_CROSS
                         "\" stroke-width=\".07\" stroke-linecap=\"round\" d=\"");
    for (size_t i = 0; i < board->blocked_count; i++)
        buffer_printf(svg, "M%u.3 %u.3l.4.4m0-.4l-.4.4", board->blocked[i].column,
                      board->blocked[i].row);
    buffer_add_text(svg, "\"/>\n");
}

static void draw_conflicts(const svg_board *board, buffer *svg) {
    buffer_add_text(svg, "<path class=\"conflicts\" fill=\"none\" stroke=\"" ATTACK
                         "\" opacity=\".85\" stroke-linecap=\"round\"");
    add_hundredths(svg, " stroke-width=\"", 6 + board->n / 5); // still visible on a large board
    buffer_add_text(svg, "\" d=\"");
    for (size_t i = 0; i < board->conflict_count; i++) {
        const nq_square first = board->conflicts[i].first, second = board->conflicts[i].second;
        buffer_printf(svg, "M%u.5 %u.5L%u.5 %u.5", first.column, first.row, second.column,
                      second.row);
    }
    buffer_add_text(svg, "\"/>\n");
}

// Draws the queens that are at fault, or those that are not.
static void draw_queens(const svg_board *board, const square_set *faults, bool at_fault,
                        buffer *svg) {
    const bool detailed = board->n <= MAX_DETAILED_N;
    const char *colour = at_fault ? FAULTY_QUEEN : QUEEN;
    if (detailed) {
        buffer_printf(svg, "<g fill=\"%s\">\n", colour);
    } else {
        buffer_printf(svg, "<path stroke=\"%s\" stroke-linecap=\"round\"", colour);
        add_hundredths(svg, " stroke-width=\"", 75 + board->n / 4);
        buffer_add_text(svg, "\" d=\"");
    }
    for (size_t i = 0; i < board->queen_count; i++) {
        const nq_square queen = board->queens[i];
        if (has_square(faults, queen.row, queen.column) != at_fault)
            continue;
        if (detailed)
            buffer_printf(svg, "<use xlink:href=\"#queen\" x=\"%u\" y=\"%u\"/>\n", queen.column,
                          queen.row);
        else // some renderers leave out a stroke of no length
            buffer_printf(svg, "M%u.5 %u.5h.01", queen.column, queen.row);
    }
    buffer_add_text(svg, detailed ? "</g>\n" : "\"/>\n");
}

// A queen is at fault if it is attacked or stands on a blocked square. False if none is.
static bool find_faults(const svg_board *board, const square_set *blocked, square_set *faults) {
    bool found = board->conflict_count > 0;
    for (size_t i = 0; i < board->conflict_count; i++) {
        add_square(faults, board->conflicts[i].first);
        add_square(faults, board->conflicts[i].second);
    }
    for (size_t i = 0; i < board->queen_count; i++)
        if (has_square(blocked, board->queens[i].row, board->queens[i].column)) {
            add_square(faults, board->queens[i]);
            found = true;
        }
    return found;
}

void svg_draw(const svg_board *board, buffer *svg) {
    square_set blocked = {0}, faults = {0};
    for (size_t i = 0; i < board->blocked_count; i++)
        add_square(&blocked, board->blocked[i]);
    const bool has_faults = find_faults(board, &blocked, &faults);

    open_picture(board, svg);
    if (board->queen_count && board->n <= MAX_DETAILED_N)
        buffer_add_text(svg, queen_figure);
    draw_chequers(board->n, svg);
    if (board->blocked_count)
        draw_blocked(board, &blocked, svg);
    if (has_faults)
        fill_squares(board->n, &faults, "stroke=\"" FAULTY_SQUARE "\" opacity=\".65\"", svg);
    if (board->conflict_count)
        draw_conflicts(board, svg);
    if (has_faults)
        draw_queens(board, &faults, true, svg);
    if (board->queen_count)
        draw_queens(board, &faults, false, svg);
    buffer_add_text(svg, "</svg>\n");
}
