// The workers that have had a part in one job, by name.
#pragma once

#include "units/unit.h"

typedef struct worker_record {
    char name[WORKER_NAME_SIZE]; // first, so that a name can stand for a record in a search
    uint32_t units;
    bool distrusted;
    bool changed; // since it was last saved
    struct worker_record *next;
} worker_record;

// Start from {.budget = ...}. Records never move.
typedef struct {
    const nq_budget *budget;
    void *tree;
    worker_record *first;
} worker_set;

worker_record *worker_set_find(const worker_set *self, const char *name); // NULL if there is none
worker_record *worker_set_add(worker_set *self,
                              const char *name); // finds or adds; NULL without memory
void worker_set_free(worker_set *self);
