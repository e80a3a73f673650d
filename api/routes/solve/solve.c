// /solve: count if that is asked or cheap, then list if that is asked, then write the reply.
#include "routes/solve/reply.h"
#include "wide_count.h"
#include "work/task_runner.h"

// Up to this size every reply has a count, and the last page is never empty.
enum { ALWAYS_COUNTED_N = 16 };

// mode=all tries a count first, to refuse a huge reply exactly. It gives that up after this long,
// and then projects the size from the listing, with a wide margin.
static const double SIZING_S = 0.4, PROJECTION_MARGIN = 8;
enum { PROJECTION_SAMPLE = 1000 };

typedef struct {
    task_runner base;
    solve_request request;
    bool listing;
    solve_result result;
    double guard_s, guard_cpu_s; // a count that only guards a backtracker is not on its clock
} solve;

static bool is_small(const solve *self) {
    return self->base.problem.notation.n <= ALWAYS_COUNTED_N;
}

static bool is_fast(const solve *self) {
    return self->request.algorithm == NQ_FAST;
}

static uint64_t most_solutions(const solve *self) {
    return self->request.mode == MODE_ALL    ? UINT64_MAX
           : self->request.mode == MODE_LIST ? self->request.wanted.limit
                                             : 1;
}

// A backtracker has no count to tell it which page is the last.
static bool looks_ahead(const solve *self) {
    return !is_fast(self) && self->request.mode == MODE_LIST && is_small(self);
}

static bool has_next_page(const solve *self) {
    const page *wanted = &self->request.wanted;
    if (self->request.mode != MODE_LIST || self->base.written < wanted->limit)
        return false;
    return !self->result.count_known ||
           wanted->offset + self->base.written < nq_widen(self->result.count);
}

static void finish(solve *self) {
    task_runner *base = &self->base;
    char next_cursor[CURSOR_TEXT_SIZE];
    solve_result result = self->result;
    if (has_next_page(self)) {
        cursor place =
            problem_cursor(&base->problem, self->request.wanted.offset + base->written, base->last);
        result.next_cursor = cursor_encode(&place, next_cursor);
    }
    result.elapsed_s = monotonic_seconds() - base->base.started_at - self->guard_s;
    result.cpu_s = base->base.cpu_s - self->guard_cpu_s;
    runner_finish(base, solve_reply(&self->request, &base->problem, &result, &base->text));
}

static bool would_be_too_large(const solve *self, double solutions) {
    return solutions * (double)runner_bytes_per_solution(&self->base, AS_JSON_ITEMS) >
           MAX_REPLY_BYTES;
}

static void start_listing(solve *self) {
    task_runner *base = &self->base;
    const page *wanted = &self->request.wanted;
    nq_query query = problem_query(&base->problem);
    query.goal = self->request.mode == MODE_ONE ? NQ_ONE : NQ_LIST;
    query.algorithm = self->request.algorithm;
    query.seed = self->request.seed;
    if (self->request.mode != MODE_ALL && self->request.mode != MODE_ONE)
        query.limit = most_solutions(self) + looks_ahead(self);
    if (!wanted->resumed) {
        query.offset = wanted->offset;
    } else if (problem_restore(&base->problem, &wanted->after, base->columns)) {
        query.after = base->columns;
    } else {
        runner_finish(base, refuse_damaged_cursor());
        return;
    }
    self->listing = base->has_forecast = true;
    runner_open(base, query);
}

static void start(solve *self) {
    solve_mode mode = self->request.mode;
    if (!runner_prepare(&self->base, mode != MODE_COUNT))
        return;
    // Only a board of about 50 or more has pages so large, and an empty one always fills them.
    if (mode == MODE_LIST && !problem_is_constrained(&self->base.problem) &&
        would_be_too_large(self, (double)self->request.wanted.limit)) {
        runner_finish(&self->base, refuse_large_reply());
        return;
    }
    if (mode != MODE_COUNT && mode != MODE_ALL && !(is_fast(self) && is_small(self))) {
        start_listing(self);
        return;
    }
    nq_query query = problem_query(&self->base.problem);
    query.goal = NQ_COUNT;
    query.algorithm = mode == MODE_COUNT ? self->request.algorithm : NQ_FAST;
    self->base.has_forecast = mode == MODE_COUNT;
    runner_open(&self->base, query);
}

static void end_counting(solve *self) {
    nq_progress progress = nq_report(self->base.task);
    solve_mode mode = self->request.mode;
    if (mode == MODE_COUNT || is_fast(self)) {
        self->result.count_known = progress.count_known;
        self->result.count = progress.count;
    } else {
        self->guard_s = monotonic_seconds() - self->base.base.started_at;
        self->guard_cpu_s = self->base.base.cpu_s;
    }
    const page *wanted = &self->request.wanted;
    bool nothing_to_list =
        self->result.count_known && !wanted->resumed && wanted->offset >= nq_widen(progress.count);
    if (mode == MODE_COUNT || nothing_to_list)
        finish(self);
    else if (mode == MODE_ALL && progress.count_known &&
             would_be_too_large(self, (double)nq_widen(progress.count)))
        runner_finish(&self->base, refuse_large_reply());
    else
        start_listing(self);
}

static void end_listing(solve *self) {
    nq_progress progress = nq_report(self->base.task);
    const page *wanted = &self->request.wanted;
    if (wanted->resumed && progress.exhausted && !self->result.count_known) {
        progress.count_known = true;
        progress.count = nq_count_of((nq_wide)wanted->offset + self->base.written);
    }
    if (progress.count_known && !self->result.count_known) {
        self->result.count_known = true;
        self->result.count = progress.count;
    } else if (progress.count_known && nq_widen(progress.count) != nq_widen(self->result.count)) {
        runner_finish(&self->base, refuse_for_status(NQ_INTERNAL)); // two methods disagree
        return;
    }
    finish(self);
}

static bool is_projected_too_large(const solve *self) {
    if (self->request.mode != MODE_ALL || self->result.count_known ||
        self->base.written < PROJECTION_SAMPLE)
        return false;
    nq_progress progress = nq_report(self->base.task);
    double projected = (double)self->base.written * progress.steps_total / progress.steps_done;
    return progress.steps_done > 0 && would_be_too_large(self, projected / PROJECTION_MARGIN);
}

static void write_solutions(solve *self) {
    task_runner *base = &self->base;
    if (base->written == most_solutions(self))
        finish(self); // what waits is the look past the page
    else if (runner_write(base, AS_JSON_ITEMS, most_solutions(self) - base->written) &&
             is_projected_too_large(self))
        runner_finish(base, refuse_large_reply());
}

static void turn(task_runner *base) {
    solve *self = (solve *)base;
    if (!base->task)
        start(self);
    else if (!self->listing)
        end_counting(self);
    else if (base->state == NQ_READ)
        write_solutions(self);
    else
        end_listing(self);
}

static bool gives_up_sizing(const task_runner *base) {
    const solve *self = (const solve *)base;
    if (self->listing || self->request.mode != MODE_ALL || is_small(self))
        return false;
    work_forecast left = runner_forecast(base);
    return base->base.cpu_s + left.cpu_s / left.error_factor > SIZING_S;
}

static bool recall(solve *self, const api_settings *settings) {
    const problem_spec *problem = &self->base.problem;
    known_count known;
    if (!settings->find_stored_count || self->request.mode != MODE_COUNT ||
        problem_is_constrained(problem) ||
        !settings->find_stored_count(settings->stored_count_context, problem->notation.n,
                                     problem->unique, &known))
        return false;
    solve_result result = {.count_known = true,
                           .count = known.count,
                           .elapsed_s = known.elapsed_s,
                           .cpu_s = known.cpu_s,
                           .cached = true};
    runner_finish(&self->base, solve_reply(&self->request, problem, &result, &self->base.text));
    return true;
}

static work *read_solve(const api_settings *settings, parameters *given) {
    solve *self = runner_create(sizeof *self, settings, given);
    if (!self)
        return NULL;
    work *made = &self->base.base;
    self->base.turn = turn;
    self->base.wants_turn = gives_up_sizing;
    self->request = solve_request_read(given, &self->base.problem, settings);
    made->timeout_s = self->request.timeout_s;
    made->hint = solve_request_hint(&self->request, &self->base.problem);
    if (self->request.shareable && !given->refusal && !recall(self, settings)) {
        made->key.budget = settings->budget;
        solve_request_key(&self->request, &self->base.problem, &made->key);
        if (made->key.status != BUFFER_OK)
            parameters_refuse(given, reply_out_of_memory());
    }
    return made;
}

const question solve_question = {
    .accepted = PROBLEM_PARAMETERS | ONLY(MODE) | ONLY(ALGORITHM) | ONLY(LIMIT) | ONLY(OFFSET) |
                ONLY(CURSOR) | ONLY(SEED) | ONLY(TIMEOUT) | ONLY(CACHE),
    .read = read_solve,
};
