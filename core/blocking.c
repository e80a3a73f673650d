// The blocking calls: a task, run to its end on the caller's thread.
#include "allocate.h"

enum { STEPS_PER_RUN = 1000, COLUMNS_PER_READ = 4096 };

// Runs pieces until the task has something else to say.
static nq_state work(nq_task *task) {
    nq_piece *piece;
    nq_state state;
    while ((state = nq_take(task, &piece)) == NQ_READY) {
        nq_run(piece, STEPS_PER_RUN);
        nq_give(task, piece);
    }
    return state;
}

// For the goals that give no solutions.
static nq_progress run_for(nq_goal goal, nq_query query) {
    query.goal = goal;
    query.after = NULL;
    query.offset = query.limit = 0;
    nq_task *task;
    nq_status status = nq_open(&query, &task);
    if (status != NQ_OK)
        return (nq_progress){.status = status};
    work(task);
    nq_progress progress = nq_report(task);
    nq_close(task);
    return progress;
}

nq_status nq_count_solutions(const nq_query *query, nq_count *count) {
    nq_progress progress = run_for(NQ_COUNT, *query);
    if (progress.status == NQ_OK)
        *count = progress.count;
    return progress.status;
}

nq_status nq_estimate_solutions(const nq_query *query, nq_estimate *estimate) {
    nq_progress progress = run_for(NQ_ESTIMATE, *query);
    if (progress.status == NQ_OK)
        *estimate = progress.estimate;
    return progress.status;
}

static nq_status visit_all(nq_task *task, const nq_query *query, nq_visitor visit, void *context) {
    size_t n = query->n, capacity = COLUMNS_PER_READ / n + (n > COLUMNS_PER_READ);
    uint32_t *columns = nq_allocate(query->budget, capacity * n, sizeof *columns);
    if (!columns)
        return NQ_NO_MEMORY;
    bool wanted = true;
    while (wanted && work(task) == NQ_READ) {
        size_t count = nq_read(task, columns, capacity);
        for (size_t i = 0; wanted && i < count; i++)
            wanted = visit(context, columns + i * n, query->n);
    }
    nq_free(columns);
    return nq_report(task).status;
}

nq_status nq_visit_solutions(const nq_query *query, nq_visitor visit, void *context) {
    nq_task *task;
    bool gives_solutions = query->goal != NQ_COUNT && query->goal != NQ_ESTIMATE;
    nq_status status = gives_solutions ? nq_open(query, &task) : NQ_INVALID;
    if (status != NQ_OK)
        return status;
    status = visit_all(task, query, visit, context);
    nq_close(task);
    return status;
}
