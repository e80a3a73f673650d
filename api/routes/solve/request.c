#include "routes/solve/request.h"

// `mode` also takes the two backtrackers' names, as short for `algorithm`.
enum { MODE_2D = MODE_ONE + 1, MODE_1D };

// Identical requests share one computation only if they name at most this many squares. A longer
// key would not fit the cache, and would be slow to compare under the pool's lock.
enum { MAX_KEY_SQUARES = 1 << 17 };

const char *const solve_mode_names[] = {"count", "list", "all", "first", "one", "2d", "1d", NULL};
const char *const algorithm_names[] = {
    [NQ_FAST] = "fast", [NQ_BACKTRACK_2D] = "2d", [NQ_BACKTRACK_1D] = "1d", NULL};

// The first paging parameter that is given, or PARAMETER_COUNT.
static parameter paging_parameter(const parameters *given) {
    static const parameter paging[] = {PARAMETER_LIMIT, PARAMETER_OFFSET, PARAMETER_CURSOR};
    for (size_t i = 0; i < sizeof paging / sizeof *paging; i++)
        if (parameter_is_given(given, paging[i]))
            return paging[i];
    return PARAMETER_COUNT;
}

static void read_method(parameters *given, solve_request *request) {
    parameter paging = paging_parameter(given);
    solve_mode implied = paging == PARAMETER_COUNT ? MODE_COUNT : MODE_LIST;
    unsigned mode = parameter_keyword(given, PARAMETER_MODE, solve_mode_names, implied);
    nq_algorithm named = mode == MODE_2D   ? NQ_BACKTRACK_2D
                         : mode == MODE_1D ? NQ_BACKTRACK_1D
                                           : NQ_FAST;
    request->mode = named == NQ_FAST ? mode : implied;
    request->algorithm = parameter_keyword(given, PARAMETER_ALGORITHM, algorithm_names, named);
    if (named != NQ_FAST && request->algorithm != named)
        REFUSE_PARAMETER(given, PARAMETER_ALGORITHM,
                         "mode=%s is short for algorithm=%s, so it contradicts algorithm=%s. "
                         "Leave one out.",
                         algorithm_names[named], algorithm_names[named],
                         algorithm_names[request->algorithm]);
    if (paging != PARAMETER_COUNT && request->mode != MODE_LIST)
        REFUSE_PARAMETER(given, paging,
                         "%s selects a page, and mode=%s has no pages. Use mode=list, or leave "
                         "out %s.",
                         parameter_name(paging), solve_mode_names[request->mode],
                         parameter_name(paging));
}

static void check_backtracker(parameters *given, const solve_request *request,
                              const problem_spec *problem) {
    parameter unsupported = request->mode == MODE_ONE ? PARAMETER_MODE
                            : problem->unique         ? PARAMETER_UNIQUE
                            : problem->queens.count   ? PARAMETER_QUEENS
                            : problem->blocked.count  ? PARAMETER_BLOCKED
                                                      : PARAMETER_COUNT;
    if (unsupported != PARAMETER_COUNT)
        REFUSE_PARAMETER(given, unsupported,
                         "%s is plain backtracking on an empty board, so it does not take %s. "
                         "Use algorithm=fast.",
                         algorithm_names[request->algorithm],
                         unsupported == PARAMETER_MODE ? "mode=one" : parameter_name(unsupported));
}

solve_request solve_request_read(parameters *given, const problem_spec *problem,
                                 const api_settings *settings) {
    solve_request request = {0};
    read_method(given, &request);
    bool fast = request.algorithm == NQ_FAST;
    if (!fast)
        check_backtracker(given, &request, problem);
    if (request.mode != MODE_ONE)
        problem_limit_open_rows(problem, given);
    if (request.mode == MODE_LIST)
        request.wanted = page_read(given, problem_hash(problem), MAX_OFFSET);
    uint32_t seed = (uint32_t)parameter_integer(given, PARAMETER_SEED, 0, UINT32_MAX, 0);
    request.seed = request.mode == MODE_ONE ? seed : 0;
    request.timeout_s = parameter_seconds(given, PARAMETER_TIMEOUT, settings->max_timeout_s,
                                          fast ? settings->timeout_s : settings->max_timeout_s);
    request.repeatable = parameter_flag(given, PARAMETER_CACHE, true) && fast;
    request.shareable =
        request.repeatable && problem->queens.count + problem->blocked.count <= MAX_KEY_SQUARES;
    return request;
}

void solve_request_key(const solve_request *request, const problem_spec *problem, buffer *key) {
    const page *wanted = &request->wanted;
    // The hash comes first, so that long keys which differ do so early.
    const uint64_t fields[] = {
        problem_hash(problem),  problem->notation.n,    problem->notation.format,
        problem->notation.base, problem->unique,        problem->queens.given,
        problem->queens.count,  problem->blocked.given, problem->blocked.count,
        request->mode,          request->seed,          wanted->limit,
        wanted->offset,         wanted->resumed,        wanted->after.count,
    };
    size_t after_bytes = wanted->after.count * sizeof *wanted->after.values;
    key->maximum = sizeof fields + after_bytes +
                   (problem->queens.count + problem->blocked.count) * sizeof(nq_square);
    buffer_add(key, fields, sizeof fields);
    buffer_add(key, wanted->after.values, after_bytes);
    buffer_add(key, problem->queens.items, problem->queens.count * sizeof(nq_square));
    buffer_add(key, problem->blocked.items, problem->blocked.count * sizeof(nq_square));
}

const char *solve_request_hint(const solve_request *request, const problem_spec *problem) {
    if (request->algorithm != NQ_FAST)
        return "use algorithm=fast, a smaller n, or a page with limit";
    if (request->mode == MODE_ALL)
        return "ask for a page with mode=list and limit, or stream from /solutions";
    if (request->mode != MODE_COUNT)
        return "use a nearer offset and follow next_cursor";
    if (problem->notation.n <= NQ_MAX_COUNT_N && !problem_is_constrained(problem))
        return "start a job with POST /jobs, which has no deadline";
    return "ask for some solutions with limit or mode=one, or count a smaller problem (a job "
           "takes only an empty board with n up to 29)";
}
