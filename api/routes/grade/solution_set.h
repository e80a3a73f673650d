// The distinct solutions that a text has given so far, each with its first position: a hash table.
#pragma once

#include "nqueens.h"

typedef struct solution_entry solution_entry;

typedef struct {
    uint32_t n;
    const nq_budget *budget;
    uint64_t seed, count;
    solution_entry **buckets;
    size_t bucket_count;
    char *block; // the newest block of entries, which begins with the address of the one before
    size_t block_used;
} solution_set;

// `most` bounds how many solutions will come; n is at most 10,000. False without memory.
bool solution_set_create(solution_set *set, uint32_t n, size_t most, const nq_budget *budget);
// A zeroed set is allowed.
void solution_set_free(solution_set *set);

// The position at which the solution was added, or 0.
uint64_t solution_set_find(const solution_set *set, const uint32_t *columns);
// For a solution that is not in the set. False without memory.
bool solution_set_add(solution_set *set, const uint32_t *columns, uint64_t position);
