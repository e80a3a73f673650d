// Decides whose piece is next. It has no lock and no clock of its own.
//
// Fresh work goes first, the least served first, so a small request never waits behind a large one.
// Work that has turned out heavy goes in order of arrival: taking turns would make all of it time
// out together. So that nothing starves, heavy work is owed a fifth of the time that requests get,
// and background work a tenth of all time.
#pragma once

#include <stdbool.h>

typedef enum { RANK_FRESH, RANK_HEAVY, RANK_BACKGROUND, RANK_KINDS } rank;

typedef struct ticket {
    double arrived_at, cpu_s;
    bool background;
    bool waiting; // has no piece to offer for now
    struct ticket *next;
} ticket;

typedef struct {
    ticket *first; // in order of arrival
    double owed_to_heavy_s, owed_to_background_s;
} schedule;

void schedule_add(schedule *self, ticket *added);
void schedule_remove(schedule *self, ticket *removed);
rank ticket_rank(const ticket *self);

ticket *schedule_pick(const schedule *self); // NULL if all are waiting
void schedule_charge(schedule *self, rank served, double cpu_s);
