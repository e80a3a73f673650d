// /board.svg: a picture of a board, with its conflicts marked.
#include "allocate.h"
#include "notation/svg.h"
#include "request/squares.h"
#include "routes/questions.h"

typedef struct {
    work work;
    uint32_t n;
    squares queens, blocked;
} drawing;

static reply *draw(const drawing *self, const conflicts *found) {
    buffer body = {.budget = self->work.budget, .maximum = MAX_REPLY_BYTES};
    svg_draw(&(svg_board){.n = self->n,
                          .queens = self->queens.items,
                          .queen_count = self->queens.count,
                          .blocked = self->blocked.items,
                          .blocked_count = self->blocked.count,
                          .conflicts = found->attacks,
                          .conflict_count = found->attack_count},
             &body);
    return reply_with_header(reply_from_buffer(200, "image/svg+xml", &body),
                             "Content-Security-Policy", "default-src 'none'");
}

static void run(work *handle, void *piece) {
    (void)piece;
    drawing *self = (drawing *)handle;
    conflicts found;
    nq_status status = conflicts_find(self->n, &self->queens, NULL, handle->budget, &found);
    work_finish(handle, status == NQ_OK ? draw(self, &found) : refuse_for_status(status));
}

static void clean_up(work *handle) {
    drawing *self = (drawing *)handle;
    nq_free(self->queens.items);
    nq_free(self->blocked.items);
}

static work *read_board_svg(const api_settings *settings, parameters *given) {
    static const work_type type = {work_take_serial, run, work_give_serial, clean_up};
    drawing *self = work_create(&type, sizeof *self, settings->budget);
    if (!self)
        return NULL;
    self->n = (uint32_t)parameter_integer(given, PARAMETER_N, 1, MAX_PICTURE_N, 0);
    uint32_t base = parameter_base(given);
    self->queens = squares_read(given, PARAMETER_SOLUTION, &self->n, base, settings->budget);
    if (!self->queens.given) {
        self->n = parameter_n(given, MAX_PICTURE_N);
        self->queens = squares_read(given, PARAMETER_QUEENS, &self->n, base, settings->budget);
    } else if (parameter_is_given(given, PARAMETER_QUEENS)) {
        REFUSE_PARAMETER(given, PARAMETER_QUEENS, "Give solution or queens, not both.");
    } else if (self->n > MAX_PICTURE_N) {
        REFUSE_PARAMETER(given, PARAMETER_SOLUTION,
                         "A picture shows a board with n from 1 to %d, and this one has %u rows.",
                         MAX_PICTURE_N, (unsigned)self->n);
    }
    self->blocked = squares_read(given, PARAMETER_BLOCKED, &self->n, base, settings->budget);
    return &self->work;
}

const question board_svg_question = {
    .accepted = ONLY(SOLUTION) | ONLY(N) | ONLY(BASE) | ONLY(QUEENS) | ONLY(BLOCKED),
    .read = read_board_svg,
    .summary = "draw a board as SVG",
    .example = "15863724",
    .operand = PARAMETER_SOLUTION,
    .operand_kind = OPERAND_TEXT,
};
