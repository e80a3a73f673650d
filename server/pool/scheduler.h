// Decides whose piece is next. It has no lock and no clock of its own.
//
// Fresh work goes first, the least served first, so a small request never waits behind a large one.
// Work that has turned out heavy goes mostly in order of arrival: taking turns would make all of it
// time out together. So that nothing starves, the least served of it is owed a third of the heavy
// time, heavy work a fifth of the time that requests get, and background work a tenth of all time.
#pragma once

#include <stdbool.h>

// The grounds on which a piece is served.
typedef enum { RANK_FRESH, RANK_OLDEST, RANK_LEAST_SERVED, RANK_BACKGROUND } rank;

typedef struct ticket {
    double arrived_at, cpu_s;
    bool background;
    bool waiting; // has no piece to offer for now
    struct ticket *next;
} ticket;

typedef struct {
    ticket *first; // in order of arrival
    double owed_to_least_served_s, owed_to_heavy_s, owed_to_background_s;
} schedule;

void schedule_add(schedule *self, ticket *added);
void schedule_remove(schedule *self, ticket *removed);
bool ticket_is_fresh(const ticket *self);

typedef struct {
    ticket *ticket; // NULL if all are waiting
    rank grounds;
} pick;

pick schedule_pick(const schedule *self);
void schedule_charge(schedule *self, rank served, double cpu_s);
