#include "work/key.h"

#include <string.h>

// A longer key would not fit the cache, and would be slow to compare under the pool's lock.
enum { MAX_KEY_SQUARES = 1 << 17 };

void work_set_key(work *self, const char *route, const problem_spec *problem, span details,
                  parameters *given) {
    const squares *queens = &problem->queens, *blocked = &problem->blocked;
    if (given->refusal || queens->count + blocked->count > MAX_KEY_SQUARES)
        return;
    // The hash comes first, so that long keys which differ do so early.
    const uint64_t fields[] = {
        problem_hash(problem),  problem->notation.n, problem->notation.format,
        problem->notation.base, problem->unique,     queens->given,
        queens->count,          blocked->given,      blocked->count,
        problem->has_k,         problem->k,          details.length,
    };
    size_t route_bytes = strlen(route) + 1;
    buffer *key = &self->key;
    *key = (buffer){.budget = self->budget,
                    .maximum = sizeof fields + route_bytes + details.length +
                               (queens->count + blocked->count) * sizeof(nq_square)};
    buffer_add(key, fields, sizeof fields);
    buffer_add(key, route, route_bytes);
    buffer_add(key, details.data, details.length);
    buffer_add(key, queens->items, queens->count * sizeof(nq_square));
    buffer_add(key, blocked->items, blocked->count * sizeof(nq_square));
    if (key->status != BUFFER_OK)
        parameters_refuse(given, reply_out_of_memory());
}
