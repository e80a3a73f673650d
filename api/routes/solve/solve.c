// /solve: count if that is asked or cheap, then list if that is asked, then write the reply.
#include "routes/questions.h"
#include "routes/solve/reply.h"
#include "wide_count.h"
#include "work/task_runner.h"

// Up to this size every reply has a count, and the last page is never empty.
enum { ALWAYS_COUNTED_N = 16 };

// mode=all counts first, so that a reply that would be too large is refused before it is built.
// If that count would take over SIZE_CHECK_S, it lists at once instead, and is refused when the
// size projected from the solutions so far is PROJECTION_MARGIN times the limit.
static const double SIZE_CHECK_S = 0.4, PROJECTION_MARGIN = 8;
enum { PROJECTION_SAMPLE = 1000 };

typedef struct {
    task_runner runner;
    solve_request request;
    bool listing;
    solve_result result;
    // The fast count that checks the size of a backtracker's reply is left out of its times.
    double size_check_s, size_check_cpu_s;
} solve;

static bool is_small(const solve *self) {
    return self->runner.problem.notation.n <= ALWAYS_COUNTED_N;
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
    if (self->request.mode != MODE_LIST || self->runner.written < wanted->limit)
        return false;
    return !self->result.count_known ||
           wanted->offset + self->runner.written < nq_widen(self->result.count);
}

static void finish(solve *self) {
    task_runner *runner = &self->runner;
    solve_result *result = &self->result;
    if (has_next_page(self)) {
        cursor place = problem_cursor(&runner->problem,
                                      self->request.wanted.offset + runner->written, runner->last);
        cursor_encode(&place, result->next_cursor);
    }
    result->elapsed_s = monotonic_seconds() - runner->work.started_at - self->size_check_s;
    result->cpu_s = runner->work.cpu_s - self->size_check_cpu_s;
    runner_finish(runner, solve_reply(&self->request, &runner->problem, result, &runner->text));
}

static bool would_be_too_large(const solve *self, double solutions) {
    return solutions * (double)runner_bytes_per_solution(&self->runner, AS_JSON_ITEMS) >
           MAX_REPLY_BYTES;
}

static void start_listing(solve *self) {
    task_runner *runner = &self->runner;
    const page *wanted = &self->request.wanted;
    nq_query query = problem_query(&runner->problem);
    query.goal = self->request.mode == MODE_ONE ? NQ_ONE : NQ_LIST;
    query.algorithm = self->request.algorithm;
    query.seed = self->request.seed;
    if (self->request.mode != MODE_ALL && self->request.mode != MODE_ONE)
        query.limit = most_solutions(self) + looks_ahead(self);
    if (!wanted->resumed) {
        query.offset = wanted->offset;
    } else if (problem_restore(&runner->problem, &wanted->after, runner->columns)) {
        query.after = runner->columns;
    } else {
        runner_finish(runner, refuse_damaged_cursor());
        return;
    }
    self->listing = runner->has_forecast = true;
    runner_open(runner, query);
}

static void start(solve *self) {
    solve_mode mode = self->request.mode;
    if (!runner_prepare(&self->runner, mode != MODE_COUNT))
        return;
    // Only a board of about 50 or more has pages so large, and an empty one always fills them.
    if (mode == MODE_LIST && !problem_is_constrained(&self->runner.problem) &&
        would_be_too_large(self, (double)self->request.wanted.limit)) {
        runner_finish(&self->runner, reply_too_large());
        return;
    }
    if (mode != MODE_COUNT && mode != MODE_ALL && !(is_fast(self) && is_small(self))) {
        start_listing(self);
        return;
    }
    nq_query query = problem_query(&self->runner.problem);
    query.goal = NQ_COUNT;
    query.algorithm = mode == MODE_COUNT ? self->request.algorithm : NQ_FAST;
    self->runner.has_forecast = mode == MODE_COUNT;
    runner_open(&self->runner, query);
}

static void end_counting(solve *self) {
    nq_progress progress = nq_report(self->runner.task);
    solve_mode mode = self->request.mode;
    if (mode == MODE_COUNT || is_fast(self)) {
        self->result.count_known = progress.count_known;
        self->result.count = progress.count;
    } else {
        self->size_check_s = monotonic_seconds() - self->runner.work.started_at;
        self->size_check_cpu_s = self->runner.work.cpu_s;
    }
    const page *wanted = &self->request.wanted;
    bool nothing_to_list =
        self->result.count_known && !wanted->resumed && wanted->offset >= nq_widen(progress.count);
    if (mode == MODE_COUNT || nothing_to_list)
        finish(self);
    else if (mode == MODE_ALL && progress.count_known &&
             would_be_too_large(self, (double)nq_widen(progress.count)))
        runner_finish(&self->runner, reply_too_large());
    else
        start_listing(self);
}

static void end_listing(solve *self) {
    nq_progress progress = nq_report(self->runner.task);
    const page *wanted = &self->request.wanted;
    if (wanted->resumed && progress.exhausted && !self->result.count_known) {
        progress.count_known = true;
        progress.count = nq_count_of((nq_wide)wanted->offset + self->runner.written);
    }
    if (progress.count_known && !self->result.count_known) {
        self->result.count_known = true;
        self->result.count = progress.count;
    } else if (progress.count_known && nq_widen(progress.count) != nq_widen(self->result.count)) {
        runner_finish(&self->runner, refuse_for_status(NQ_INTERNAL)); // two methods disagree
        return;
    }
    finish(self);
}

static bool is_projected_too_large(const solve *self) {
    if (self->request.mode != MODE_ALL || self->result.count_known ||
        self->runner.written < PROJECTION_SAMPLE)
        return false;
    nq_progress progress = nq_report(self->runner.task);
    double projected = (double)self->runner.written * progress.steps_total / progress.steps_done;
    return progress.steps_done > 0 && would_be_too_large(self, projected / PROJECTION_MARGIN);
}

static void write_solutions(solve *self) {
    task_runner *runner = &self->runner;
    if (runner->written == most_solutions(self))
        finish(self); // the solution that waits is the one after the page
    else if (runner_write(runner, AS_JSON_ITEMS, most_solutions(self) - runner->written) &&
             is_projected_too_large(self))
        runner_finish(runner, reply_too_large());
}

static void advance(task_runner *runner) {
    solve *self = (solve *)runner;
    if (!runner->task)
        start(self);
    else if (!self->listing)
        end_counting(self);
    else if (runner->state == NQ_READ)
        write_solutions(self);
    else
        end_listing(self);
}

static bool abandons_size_check(const task_runner *runner) {
    const solve *self = (const solve *)runner;
    if (self->listing || self->request.mode != MODE_ALL || is_small(self))
        return false;
    work_forecast left = runner_forecast(runner);
    return runner->work.cpu_s + left.cpu_s / left.error_factor > SIZE_CHECK_S;
}

static bool answer_from_stored_count(solve *self, const api_settings *settings) {
    const problem_spec *problem = &self->runner.problem;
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
    runner_finish(&self->runner, solve_reply(&self->request, problem, &result, &self->runner.text));
    return true;
}

static reply *reply_for_cache(const work *done) {
    const solve *self = (const solve *)done;
    return solve_reply_again(&self->request, &self->runner.problem, self->result, done->answer,
                             done->budget);
}

static work *read_solve(const api_settings *settings, parameters *given) {
    solve *self = runner_create(sizeof *self, settings, given);
    if (!self)
        return NULL;
    work *made = &self->runner.work;
    self->runner.advance = advance;
    self->runner.wants_to_advance = abandons_size_check;
    self->request = solve_request_read(given, &self->runner.problem, settings);
    made->reply_for_cache = reply_for_cache;
    made->no_store = !self->request.repeatable;
    made->timeout_s = self->request.timeout_s;
    made->hint = solve_request_hint(&self->request, &self->runner.problem);
    if (self->request.shareable && !given->refusal && !answer_from_stored_count(self, settings)) {
        made->key.budget = settings->budget;
        solve_request_key(&self->request, &self->runner.problem, &made->key);
        if (made->key.status != BUFFER_OK)
            parameters_refuse(given, reply_out_of_memory());
    }
    return made;
}

const question solve_question = {
    .accepted = PROBLEM_PARAMETERS | ONLY(MODE) | ONLY(ALGORITHM) | ONLY(LIMIT) | ONLY(OFFSET) |
                ONLY(CURSOR) | ONLY(SEED) | ONLY(TIMEOUT) | ONLY(CACHE),
    .read = read_solve,
    .summary = "count, list or find solutions",
    .example = "8 --limit 2",
    .operand = PARAMETER_N,
};
