#include "recount.h"

#include "count/count_task.h"

nq_status nq_recount_open(const nq_query *query, nq_task **task) {
    *task = NULL;
    if (query->n > NQ_MAX_COUNT_N || query->has_k)
        return NQ_INVALID;
    uint32_t allowed[NQ_MAX_COUNT_N];
    for (uint32_t row = 0; row < query->n; row++)
        allowed[row] = UINT32_MAX;
    for (size_t i = 0; i < query->queen_count; i++)
        allowed[query->queens[i].row] &= 1U << query->queens[i].column;
    for (size_t i = 0; i < query->blocked_count; i++)
        allowed[query->blocked[i].row] &= ~(1U << query->blocked[i].column);
    nq_counter_query recount = {
        .n = query->n,
        .allowed = query->queen_count || query->blocked_count ? allowed : NULL,
        .unique = query->unique,
        .kernel = query->kernel,
        .budget = query->budget,
        .other_tuning = true,
    };
    return nq_counter_open(&recount, task);
}
