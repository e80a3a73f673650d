#include "pool/scheduler.h"

#include <math.h>
#include <stddef.h>

// Long enough to learn what a request will cost, and to refuse it if that is too much.
static const double FRESH_CPU_S = 0.1;
static const double LEAST_SERVED_SHARE = 1.0 / 3, HEAVY_SHARE = 0.2, BACKGROUND_SHARE = 0.1;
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

bool ticket_is_fresh(const ticket *self) {
    return !self->background && self->cpu_s < FRESH_CPU_S;
}

static void keep_first(pick *best, ticket *candidate) {
    if (!best->ticket)
        best->ticket = candidate;
}

static void keep_least_served(pick *best, ticket *candidate) {
    if (!best->ticket || candidate->cpu_s < best->ticket->cpu_s)
        best->ticket = candidate;
}

static pick prefer(pick major, pick minor, double owed_to_minor_s) {
    return minor.ticket && (!major.ticket || owed_to_minor_s > 0) ? minor : major;
}

pick schedule_pick(const schedule *self) {
    pick fresh = {NULL, RANK_FRESH}, oldest = {NULL, RANK_OLDEST};
    pick least_served = {NULL, RANK_LEAST_SERVED}, background = {NULL, RANK_BACKGROUND};
    for (ticket *each = self->first; each; each = each->next) {
        if (each->waiting)
            continue;
        if (each->background) {
            keep_first(&background, each);
        } else if (ticket_is_fresh(each)) {
            keep_least_served(&fresh, each);
        } else {
            keep_first(&oldest, each);
            keep_least_served(&least_served, each);
        }
    }
    pick heavy = prefer(oldest, least_served, self->owed_to_least_served_s);
    pick request = prefer(fresh, heavy, self->owed_to_heavy_s);
    return prefer(request, background, self->owed_to_background_s);
}

static void settle(double *owed_s, double share, bool to_minor, double cpu_s) {
    *owed_s += (to_minor ? share - 1 : share) * cpu_s;
    *owed_s = fmax(-MOST_OWED_S, fmin(*owed_s, MOST_OWED_S));
}

void schedule_charge(schedule *self, rank served, double cpu_s) {
    settle(&self->owed_to_background_s, BACKGROUND_SHARE, served == RANK_BACKGROUND, cpu_s);
    if (served == RANK_BACKGROUND)
        return;
    settle(&self->owed_to_heavy_s, HEAVY_SHARE, served != RANK_FRESH, cpu_s);
    if (served != RANK_FRESH)
        settle(&self->owed_to_least_served_s, LEAST_SERVED_SHARE, served == RANK_LEAST_SERVED,
               cpu_s);
}
