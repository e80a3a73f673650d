#include "routes/solutions.h"

#include "work/task_runner.h"

enum { CHUNK_BYTES = 512 << 10 };
// A slow search sends what it has after this much work.
static const double CHUNK_CPU_S = 0.02;

typedef struct {
    task_runner base;
    uint64_t offset, limit;
    double chunk_begun_cpu_s;
    bool seeking, ended;
} solution_stream;

// Reaching the offset is a task of its own, so that its estimate can refuse a hopeless one. The
// listing's own estimate must not: a stream need not be read to its end.
static void open_listing(solution_stream *self, bool seeking) {
    task_runner *base = &self->base;
    nq_query query = problem_query(&base->problem);
    query.goal = NQ_LIST;
    query.offset = seeking ? self->offset : 0;
    query.limit = seeking ? 1 : self->limit == UINT64_MAX ? 0 : self->limit - base->written;
    query.after = base->last;
    self->seeking = base->has_forecast = seeking;
    runner_open(base, query);
}

static void turn(task_runner *base) {
    solution_stream *self = (solution_stream *)base;
    if (!base->task) {
        if (runner_prepare(base, true))
            open_listing(self, self->offset > 0);
    } else if (base->state == NQ_READ) {
        runner_write(base, AS_LINES, UINT64_MAX);
    } else if (base->state == NQ_READY) {
        work_finish(&base->base, NULL);
    } else if (self->seeking && base->written == 1 && self->limit > 1) {
        open_listing(self, false);
    } else {
        self->ended = true;
        runner_finish(base, NULL);
    }
}

static bool has_chunk(const task_runner *base) {
    const solution_stream *self = (const solution_stream *)base;
    return base->text.length >= CHUNK_BYTES ||
           (base->text.length && base->base.cpu_s - self->chunk_begun_cpu_s > CHUNK_CPU_S);
}

static work *read_solutions(const api_settings *settings, parameters *given) {
    solution_stream *self = runner_create(sizeof *self, settings, given);
    if (!self)
        return NULL;
    problem_limit_open_rows(&self->base.problem, given);
    self->offset = parameter_integer(given, PARAMETER_OFFSET, 0, MAX_OFFSET, 0);
    self->limit = parameter_integer(given, PARAMETER_LIMIT, 1, UINT64_MAX, UINT64_MAX);
    self->base.turn = turn;
    self->base.wants_turn = has_chunk;
    self->base.base.timeout_s = settings->max_timeout_s;
    self->base.base.hint = "use a nearer offset, or give queens to start further on";
    return &self->base.base;
}

const question solutions_question = {
    .accepted = PROBLEM_PARAMETERS | ONLY(OFFSET) | ONLY(LIMIT),
    .read = read_solutions,
};

const char *solutions_content_type(const work *stream) {
    bool is_json = format_is_json(((const task_runner *)stream)->problem.notation.format);
    return is_json ? "application/x-ndjson" : "text/plain; charset=utf-8";
}

span solutions_chunk(const work *stream) {
    const buffer *text = &((const task_runner *)stream)->text;
    return (span){text->data, text->length};
}

bool solutions_continue(work *stream) {
    solution_stream *self = (solution_stream *)stream;
    if (self->ended)
        return false;
    buffer_clear(&self->base.text);
    self->chunk_begun_cpu_s = stream->cpu_s;
    stream->finished = false;
    return true;
}
