#include "cluster/unit_slots.h"

#include <stdlib.h>
#include <time.h>

static bool change(slot *held, slot_state from, slot_state to) {
    return atomic_compare_exchange_strong(&held->state, &from, to);
}

static void announce(tray *self) {
    (void)sem_post(&self->changes); // fails only on overflow
}

static supply next(void *context, assignment *given) {
    tray *self = context;
    for (slot *each = self->slots; each < self->slots + self->count; each++) {
        if (change(each, SLOT_WAITING, SLOT_COUNTING)) {
            *given = (assignment){.result = each->result, .tag = each};
            return SUPPLY_READY;
        }
    }
    return self->is_slack ? SUPPLY_NONE : SUPPLY_SOON;
}

static bool is_wanted(void *context, const assignment *given) {
    if (!change(given->tag, SLOT_WITHDRAWN, SLOT_FREE))
        return true;
    announce(context);
    return false;
}

static void finish(void *context, assignment *given, nq_status status) {
    slot *held = given->tag;
    held->result.sum = given->result.sum;
    held->result.cpu_s = given->result.cpu_s;
    held->result.failures = status != NQ_OK;
    held->result.reason =
        quote(span_of(status == NQ_INVALID ? "this worker knows no such plan version or unit"
                                           : nq_status_text(status)));
    if (!change(held, SLOT_COUNTING, SLOT_FINISHED))
        held->state = SLOT_FREE;
    announce(context);
}

bool tray_init(tray *self, unsigned count) {
    self->slots = calloc(count, sizeof *self->slots);
    self->count = self->slots ? count : 0;
    return self->slots && sem_init(&self->changes, 0, 0) == 0;
}

void tray_free(tray *self) {
    free(self->slots);
}

crew_source tray_source(tray *self) {
    return (crew_source){next, is_wanted, finish, self};
}

bool tray_withdraw(slot *held) {
    return change(held, SLOT_WAITING, SLOT_FREE) || change(held, SLOT_COUNTING, SLOT_WITHDRAWN);
}

void tray_await(tray *self, double seconds) {
    enum { SECOND = 1000000000 };
    struct timespec until = {0};
    (void)clock_gettime(CLOCK_REALTIME, &until); // cannot fail for this clock
    long nanoseconds = until.tv_nsec + (long)(seconds * SECOND);
    until = (struct timespec){until.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
    if (sem_timedwait(&self->changes, &until) == 0)
        while (sem_trywait(&self->changes) == 0)
            continue;
}
