#include "harness.h"

#include <math.h>

enum { MOST_PIECES_OUT = 3, SOLUTIONS_PER_READ = 3 };

static void read_all(nq_task *task, solution_list *list) {
    uint32_t *columns = malloc((size_t)SOLUTIONS_PER_READ * list->n * sizeof *columns);
    size_t before = list->count;
    for (size_t count; (count = nq_read(task, columns, SOLUTIONS_PER_READ));)
        for (size_t i = 0; i < count; i++)
            append_solution(list, columns + i * list->n);
    free(columns);
    assert_true(list->count > before);
}

static nq_state run_pieces(nq_task *task, unsigned steps, answer *result) {
    nq_piece *pieces[MOST_PIECES_OUT];
    nq_state state = NQ_READY;
    size_t out = 0;
    while (out < MOST_PIECES_OUT && (state = nq_take(task, &pieces[out])) == NQ_READY)
        out++;
    assert_true(out ? state == NQ_READY || state == NQ_WAIT : state != NQ_WAIT);
    while (out--) {
        double before = nq_report(task).steps_done;
        nq_run(pieces[out], steps);
        nq_give(task, pieces[out]);
        assert_true(nq_report(task).steps_done >= before);
        result->longest_run = fmax(result->longest_run, nq_report(task).steps_done - before);
    }
    return state;
}

answer run_task(const nq_query *query, unsigned steps, double step_limit) {
    nq_task *task;
    nq_status status = nq_open(query, &task);
    if (status != NQ_OK)
        return (answer){.status = status, .solutions.n = query->n};
    return run_open_task(task, query->n, steps, step_limit);
}

answer run_open_task(nq_task *task, uint32_t n, unsigned steps, double step_limit) {
    answer result = {.solutions.n = n};
    nq_state state;
    do {
        state = run_pieces(task, steps, &result);
        if (state == NQ_READ)
            read_all(task, &result.solutions);
        result.progress = nq_report(task);
    } while (state != NQ_DONE && state != NQ_FAILED &&
             (step_limit == 0 || result.progress.steps_done < step_limit));
    result.status = result.progress.status;
    if (step_limit == 0)
        assert_int_equal(state == NQ_FAILED, result.status != NQ_OK);
    nq_close(task);
    return result;
}

nq_progress assert_lists(const nq_query *query, unsigned steps, const solution_list *all,
                         size_t first, size_t count) {
    answer result = run_task(query, steps, 0);
    assert_int_equal(result.status, NQ_OK);
    assert_int_equal(result.solutions.count, count);
    if (count)
        assert_memory_equal(result.solutions.columns, all->columns + first * all->n,
                            count * all->n * sizeof *all->columns);
    free(result.solutions.columns);
    return result.progress;
}

uint32_t *staircase(uint32_t n) {
    uint32_t *columns = malloc(n * sizeof *columns), even = n - n % 2, half = even / 2;
    columns[n - 1] = n - 1;
    for (uint32_t row = 0; row < half; row++) {
        columns[row] = even % 6 == 2 ? (2 * row + half - 1) % even : 2 * row + 1;
        columns[even - 1 - row] = even - 1 - columns[row];
    }
    return columns;
}

nq_query planted_problem(uint64_t *random, uint32_t n, const uint32_t *solution, uint32_t open_rows,
                         uint32_t blocked_percent) {
    nq_square *queens = calloc(n, sizeof *queens);
    for (uint32_t row = 0; row < n; row++) {
        uint32_t place = random_below(random, row + 1);
        queens[row] = queens[place];
        queens[place] = (nq_square){row, solution[row]};
    }
    const nq_square *open = queens + n - open_rows;
    size_t squares = blocked_percent ? (size_t)open_rows * open_rows : 0, count = 0;
    nq_square *blocked = calloc(squares + 1, sizeof *blocked);
    for (size_t i = 0; i < squares; i++)
        if (i / open_rows != i % open_rows && random_below(random, 100) < blocked_percent)
            blocked[count++] = (nq_square){open[i / open_rows].row, open[i % open_rows].column};
    return (nq_query){.n = n,
                      .queens = queens,
                      .queen_count = n - open_rows,
                      .blocked = blocked,
                      .blocked_count = count};
}

bool squares_attack(nq_square first, nq_square second) {
    int rows = abs((int)first.row - (int)second.row);
    int columns = abs((int)first.column - (int)second.column);
    return rows == 0 || columns == 0 || rows == columns;
}

nq_query random_problem(uint64_t *random, uint32_t n) {
    nq_square *queens = calloc(n, sizeof *queens), *blocked = calloc(n * (size_t)n, sizeof *queens);
    nq_query query = {.n = n, .queens = queens, .blocked = blocked};
    for (uint32_t tries = random_below(random, 3); tries > 0; tries--) {
        nq_square square = {random_below(random, n), random_below(random, n)};
        if (!query.queen_count || !squares_attack(queens[0], square))
            queens[query.queen_count++] = square;
    }
    for (uint32_t tries = random_below(random, n * n / 3 + 2); tries > 0; tries--) {
        nq_square square = {random_below(random, n), random_below(random, n)};
        bool vacant = true;
        for (size_t i = 0; i < query.queen_count; i++)
            vacant &= queens[i].row != square.row || queens[i].column != square.column;
        if (vacant)
            blocked[query.blocked_count++] = square;
    }
    return query;
}

void free_problem(nq_query *query) {
    free((void *)query->queens);
    free((void *)query->blocked);
}

static bool reserve(void *context, size_t bytes) {
    budget_log *usage = context;
    if (++usage->calls == usage->refused_call)
        return false;
    usage->held += bytes;
    usage->peak = usage->held > usage->peak ? usage->held : usage->peak;
    return true;
}

static void release(void *context, size_t bytes) {
    ((budget_log *)context)->held -= bytes;
}

nq_budget logged_budget(budget_log *usage) {
    return (nq_budget){reserve, release, usage};
}

void assert_each_refusal_is_clean(nq_status (*work)(const nq_budget *budget)) {
    budget_log usage = {0};
    nq_budget budget = logged_budget(&usage);
    assert_int_equal(work(&budget), NQ_OK);
    for (size_t call = 1, calls = usage.calls; call <= calls; call += 1 + call / 8) {
        assert_int_equal(usage.held, 0);
        usage = (budget_log){.refused_call = call};
        assert_int_equal(work(&budget), NQ_NO_MEMORY);
    }
    assert_int_equal(usage.held, 0);
}
