// The workers that have had a part in one job, by name.
#pragma once

#include "routes/jobs/job_reply.h"

typedef struct member {
    char name[WORKER_NAME_SIZE]; // first, so that a name can stand for a member in a search
    uint32_t units;
    bool distrusted;
    bool changed; // since it was last saved
    struct member *next;
} member;

// Start from {.budget = ...}. Members never move.
typedef struct {
    const nq_budget *budget;
    void *tree;
    member *first;
} roster;

member *roster_find(const roster *self, const char *name); // NULL if there is none
member *roster_enrol(roster *self, const char *name);      // finds or adds; NULL without memory
void roster_free(roster *self);
