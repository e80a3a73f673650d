// The linker's --wrap sends the program's calls here, so that every recount is wrong.
#include "plan.h"
#include "recount.h"

static _Thread_local bool is_recount;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
nq_status __real_nq_unit_start(nq_unit_counter *counter, uint32_t unit);

nq_status __wrap_nq_recount_open(const nq_query *query, nq_task **task) {
    nq_query smaller = *query;
    smaller.n--;
    return nq_open(&smaller, task);
}

void __wrap_nq_unit_counter_use_other_tuning(nq_unit_counter *counter, bool other) {
    is_recount = other;
}

nq_status __wrap_nq_unit_start(nq_unit_counter *counter, uint32_t unit) {
    return __real_nq_unit_start(counter, unit + is_recount);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
