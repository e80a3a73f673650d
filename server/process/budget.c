#include "process/budget.h"

#include "allocate.h"

// Only small blocks may have the last sixteenth, so small requests work while big ones are refused.
enum { SMALL_BLOCK = 128 << 10, SMALL_BLOCKS_DIVISOR = 16 };

static bool reserve(void *context, size_t bytes) {
    budget *self = context;
    size_t limit = self->limit;
    if (bytes > SMALL_BLOCK && !self->parent)
        limit -= limit / SMALL_BLOCKS_DIVISOR;
    size_t used = atomic_load(&self->used);
    do {
        if (bytes > limit || used > limit - bytes)
            return false;
    } while (!atomic_compare_exchange_weak(&self->used, &used, used + bytes));
    if (nq_reserve(self->parent, bytes))
        return true;
    atomic_fetch_sub(&self->used, bytes);
    return false;
}

static void release(void *context, size_t bytes) {
    budget *self = context;
    nq_release(self->parent, bytes);
    atomic_fetch_sub(&self->used, bytes);
}

void budget_init(budget *self, size_t limit, const nq_budget *parent) {
    self->hooks = (nq_budget){reserve, release, self};
    self->parent = parent;
    self->limit = limit;
    atomic_init(&self->used, 0);
}

size_t budget_largest_request(const budget *self) {
    // Less the part for small blocks, and as much again for what an idle server holds.
    return self->limit - 2 * (self->limit / SMALL_BLOCKS_DIVISOR);
}
