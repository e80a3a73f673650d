#include "schedule.h"

#include <math.h>
#include <stddef.h>

// Long enough to learn what a request will cost, and to refuse it if that is too much.
static const double FRESH_CPU_S = 0.1;
static const double HEAVY_SHARE = 0.2, BACKGROUND_SHARE = 0.1;
// Time when the other side wanted none is not saved up.
static const double MOST_OWED_S = 0.002;

void schedule_add(schedule *self, ticket *added) {
    ticket **link = &self->first;
    while (*link && (*link)->arrived_at <= added->arrived_at)
        link = &(*link)->next;
    added->next = *link;
    *link = added;
}

void schedule_remove(schedule *self, ticket *removed) {
    ticket **link = &self->first;
    while (*link != removed)
        link = &(*link)->next;
    *link = removed->next;
}

rank ticket_rank(const ticket *self) {
    return self->background ? RANK_BACKGROUND : self->cpu_s < FRESH_CPU_S ? RANK_FRESH : RANK_HEAVY;
}

static ticket *prefer(ticket *major, ticket *minor, double owed_to_minor_s) {
    return minor && (!major || owed_to_minor_s > 0) ? minor : major;
}

ticket *schedule_pick(const schedule *self) {
    ticket *best[RANK_KINDS] = {NULL};
    for (ticket *each = self->first; each; each = each->next) {
        rank kind = ticket_rank(each);
        if (!each->waiting &&
            (!best[kind] || (kind == RANK_FRESH && each->cpu_s < best[kind]->cpu_s)))
            best[kind] = each;
    }
    ticket *request = prefer(best[RANK_FRESH], best[RANK_HEAVY], self->owed_to_heavy_s);
    return prefer(request, best[RANK_BACKGROUND], self->owed_to_background_s);
}

static void settle(double *owed_s, double share, bool to_minor, double cpu_s) {
    *owed_s += (to_minor ? share - 1 : share) * cpu_s;
    *owed_s = fmax(-MOST_OWED_S, fmin(*owed_s, MOST_OWED_S));
}

void schedule_charge(schedule *self, rank served, double cpu_s) {
    settle(&self->owed_to_background_s, BACKGROUND_SHARE, served == RANK_BACKGROUND, cpu_s);
    if (served != RANK_BACKGROUND)
        settle(&self->owed_to_heavy_s, HEAVY_SHARE, served == RANK_HEAVY, cpu_s);
}
