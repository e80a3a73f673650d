#include "cluster/unit_slots.h"

#include <stdlib.h>
#include <time.h>

static bool change(unit_slot *held, slot_state from, slot_state to) {
    return atomic_compare_exchange_strong(&held->state, &from, to);
}

static void notify_client(unit_slots *self) {
    (void)sem_post(&self->changes); // fails only on overflow
}

static unit_supply next(void *context, unit_assignment *given) {
    unit_slots *self = context;
    for (unit_slot *each = self->slots; each < self->slots + self->count; each++) {
        if (change(each, SLOT_WAITING, SLOT_COUNTING)) {
            *given = (unit_assignment){.result = each->result, .tag = each};
            return SUPPLY_READY;
        }
    }
    return self->queue_is_empty ? SUPPLY_NONE : SUPPLY_SOON;
}

static unit_priority priority(void *context, const unit_assignment *given) {
    if (!change(given->tag, SLOT_WITHDRAWN, SLOT_FREE))
        return UNIT_WANTED;
    notify_client(context);
    return UNIT_DROPPED;
}

static void finish(void *context, unit_assignment *given, nq_status status) {
    unit_slot *held = given->tag;
    held->result.sum = given->result.sum;
    held->result.cpu_s = given->result.cpu_s;
    held->result.failures = status != NQ_OK;
    held->result.reason =
        quote(span_of(status == NQ_INVALID ? "this worker knows no such plan version or unit"
                                           : nq_status_text(status)));
    if (!change(held, SLOT_COUNTING, SLOT_FINISHED))
        held->state = SLOT_FREE;
    notify_client(context);
}

bool unit_slots_init(unit_slots *self, unsigned count) {
    self->slots = calloc(count, sizeof *self->slots);
    self->count = self->slots ? count : 0;
    return self->slots && sem_init(&self->changes, 0, 0) == 0;
}

void unit_slots_free(unit_slots *self) {
    free(self->slots);
}

unit_source unit_slots_source(unit_slots *self) {
    return (unit_source){next, priority, finish, self};
}

bool unit_slot_withdraw(unit_slot *held) {
    return change(held, SLOT_WAITING, SLOT_FREE) || change(held, SLOT_COUNTING, SLOT_WITHDRAWN);
}

void unit_slots_wait(unit_slots *self, double seconds) {
    enum { SECOND = 1000000000 };
    struct timespec until = {0};
    (void)clock_gettime(CLOCK_REALTIME, &until); // cannot fail for this clock
    long nanoseconds = until.tv_nsec + (long)(seconds * SECOND);
    until = (struct timespec){until.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
    if (sem_timedwait(&self->changes, &until) == 0)
        while (sem_trywait(&self->changes) == 0)
            continue;
}
