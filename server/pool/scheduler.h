// Chooses the work whose piece runs next. It has no lock and no clock of its own.
// docs/architecture.md, "Which piece is next", gives the rules and their reasons.
#pragma once

#include <stdbool.h>

// The rule by which a piece was chosen, and so the share that its time is charged to.
typedef enum { TURN_SHORT, TURN_OLDEST, TURN_LEAST_SERVED, TURN_BACKGROUND } turn;

typedef struct scheduler_entry {
    // Set by the caller. `cpu_s` is what the work has used so far; scheduler_charge adds to it.
    double arrived_at, cpu_s;
    bool background;
    bool has_no_piece; // for now

    // Its class's virtual clock when it joined that class, plus the CPU that it has had since.
    // The entry with the least is the "least served".
    double virtual_s;
    struct scheduler_entry *next;
} scheduler_entry;

typedef struct {
    scheduler_entry *first;             // in order of arrival
    double short_clock_s, long_clock_s; // the virtual clocks
    double owed_to_least_served_s, owed_to_long_s, owed_to_background_s;
} scheduler;

void scheduler_add(scheduler *self, scheduler_entry *added);
void scheduler_remove(scheduler *self, scheduler_entry *removed);
// A request's work is short for its first 100 ms of CPU, and long after that.
bool scheduler_is_short(const scheduler_entry *entry);

typedef struct {
    scheduler_entry *entry; // NULL if none has a piece
    turn turn;
    unsigned rivals; // the entries of its class that had a piece, itself among them
} scheduler_choice;

scheduler_choice scheduler_pick(const scheduler *self);
// Call it when the chosen piece has run. Its entry may have been removed meanwhile.
void scheduler_charge(scheduler *self, scheduler_choice served, double cpu_s);
