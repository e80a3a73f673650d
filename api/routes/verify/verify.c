// /verify: whether a board is a solution, and if not, what is wrong with it.
#include "allocate.h"
#include "notation/writer.h"
#include "request/squares.h"
#include "routes/questions.h"

typedef struct {
    work work;
    uint32_t n, base;
    squares queens;
} verification;

static reply *write_verdict(const verification *self, const conflicts *found) {
    buffer body = {.budget = self->work.budget, .maximum = MAX_REPLY_BYTES};
    const squares *queens = &self->queens;
    char *text = buffer_room(&body, placement_length_bound(self->n, queens->count));
    if (text)
        buffer_commit(&body,
                      write_placement(self->n, self->base, queens->items, queens->count, text));
    json object = json_begin();
    json_add_integer(&object, "n", self->n);
    bool valid = queens->count == self->n && !found->attack_count;
    json_add_bool(&object, "valid", valid);
    json_add_raw(&object, "solution", "\"" JSON_GAP "\"");
    conflicts_write(&object, found, self->base);
    json_finish_around(&object, &body);
    return reply_with_verdict(reply_from_buffer(200, "application/json", &body), valid);
}

static void run(work *handle, void *piece) {
    (void)piece;
    verification *self = (verification *)handle;
    conflicts found;
    nq_status status = conflicts_find(self->n, &self->queens, NULL, handle->budget, &found);
    work_finish(handle, status == NQ_OK ? write_verdict(self, &found) : refuse_for_status(status));
}

static void clean_up(work *handle) {
    nq_free(((verification *)handle)->queens.items);
}

static work *read_verify(const api_settings *settings, parameters *given) {
    static const work_type type = {work_take_serial, run, work_give_serial, clean_up};
    verification *self = work_create(&type, sizeof *self, settings->budget);
    if (!self)
        return NULL;
    self->n = (uint32_t)parameter_integer(given, PARAMETER_N, 1, NQ_MAX_N, 0);
    self->base = parameter_base(given);
    self->queens = squares_read(given, PARAMETER_SOLUTION, &self->n, self->base, settings->budget);
    if (!self->queens.given)
        REFUSE_PARAMETER(given, PARAMETER_SOLUTION,
                         "solution is required: the board to check, as in solution=2,4,1,3.");
    return &self->work;
}

const question verify_question = {
    .accepted = ONLY(SOLUTION) | ONLY(N) | ONLY(BASE),
    .read = read_verify,
    .summary = "check a board",
    .example = "15863724",
    .operand = PARAMETER_SOLUTION,
    .operand_kind = OPERAND_TEXT,
};
