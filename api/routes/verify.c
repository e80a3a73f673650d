// /verify and /board.svg: the routes that take a placement and show what is wrong with it.
#include "allocate.h"
#include "notation/svg.h"
#include "notation/writer.h"
#include "request/squares.h"
#include "work/question.h"

typedef struct placement placement;

struct placement {
    work base;
    uint32_t n, first_number;
    squares queens, blocked;
    reply *(*show)(const placement *self, const conflicts *found, buffer *body);
};

static void run(work *base, void *piece) {
    (void)piece;
    placement *self = (placement *)base;
    conflicts found;
    buffer body = {.budget = base->budget, .maximum = MAX_REPLY_BYTES};
    nq_status status = conflicts_find(self->n, &self->queens, NULL, base->budget, &found);
    work_finish(base,
                status == NQ_OK ? self->show(self, &found, &body) : refuse_for_status(status));
}

static void clean_up(work *base) {
    placement *self = (placement *)base;
    nq_free(self->queens.items);
    nq_free(self->blocked.items);
}

static placement *create(const api_settings *settings, parameters *given, uint32_t most_n) {
    static const work_type type = {work_take_serial, run, work_give_serial, clean_up};
    placement *self = work_create(&type, sizeof *self, settings->budget);
    if (!self)
        return NULL;
    self->n = (uint32_t)parameter_integer(given, PARAMETER_N, 1, most_n, 0);
    self->first_number = parameter_base(given);
    self->queens =
        squares_read(given, PARAMETER_SOLUTION, &self->n, self->first_number, settings->budget);
    return self;
}

static reply *show_verdict(const placement *self, const conflicts *found, buffer *body) {
    const squares *queens = &self->queens;
    char *text = buffer_room(body, placement_length_bound(self->n, queens->count));
    if (text)
        buffer_commit(
            body, write_placement(self->n, self->first_number, queens->items, queens->count, text));
    json object = json_begin();
    json_add_integer(&object, "n", self->n);
    json_add_bool(&object, "valid", queens->count == self->n && !found->attack_count);
    json_add_raw(&object, "solution", "\"" JSON_GAP "\"");
    conflicts_write(&object, found, self->first_number);
    json_finish_around(&object, body);
    return reply_from_buffer(200, "application/json", body);
}

static work *read_verify(const api_settings *settings, parameters *given) {
    placement *self = create(settings, given, NQ_MAX_N);
    if (!self)
        return NULL;
    if (!self->queens.given)
        REFUSE_PARAMETER(given, PARAMETER_SOLUTION,
                         "solution is required: the board to check, as in solution=2,4,1,3.");
    self->show = show_verdict;
    return &self->base;
}

static reply *show_picture(const placement *self, const conflicts *found, buffer *body) {
    svg_draw(&(svg_board){.n = self->n,
                          .queens = self->queens.items,
                          .queen_count = self->queens.count,
                          .blocked = self->blocked.items,
                          .blocked_count = self->blocked.count,
                          .conflicts = found->attacks,
                          .conflict_count = found->attack_count},
             body);
    return reply_with_header(reply_from_buffer(200, "image/svg+xml", body),
                             "Content-Security-Policy", "default-src 'none'");
}

static work *read_picture(const api_settings *settings, parameters *given) {
    placement *self = create(settings, given, MAX_PICTURE_N);
    if (!self)
        return NULL;
    if (!self->queens.given) {
        self->n = parameter_n(given, MAX_PICTURE_N);
        self->queens =
            squares_read(given, PARAMETER_QUEENS, &self->n, self->first_number, settings->budget);
    } else if (parameter_is_given(given, PARAMETER_QUEENS)) {
        REFUSE_PARAMETER(given, PARAMETER_QUEENS, "Give solution or queens, not both.");
    } else if (self->n > MAX_PICTURE_N) {
        REFUSE_PARAMETER(given, PARAMETER_SOLUTION,
                         "A picture shows a board with n from 1 to %d, and this one has %u rows.",
                         MAX_PICTURE_N, (unsigned)self->n);
    }
    self->blocked =
        squares_read(given, PARAMETER_BLOCKED, &self->n, self->first_number, settings->budget);
    self->show = show_picture;
    return &self->base;
}

const question verify_question = {
    .accepted = ONLY(SOLUTION) | ONLY(N) | ONLY(BASE),
    .read = read_verify,
};

const question picture_question = {
    .accepted = ONLY(SOLUTION) | ONLY(N) | ONLY(BASE) | ONLY(QUEENS) | ONLY(BLOCKED),
    .read = read_picture,
};
