// Neither the buckets nor the entries ever move, so no insertion takes longer than a piece should.
#include "routes/grade/solution_set.h"

#include <stdalign.h>
#include <string.h>

#include "allocate.h"
#include "random.h"

enum { MAX_BUCKETS = 1 << 18, BLOCK_BYTES = 32 << 10 };

struct solution_entry {
    solution_entry *next;
    uint64_t position;
    uint16_t columns[];
};

bool solution_set_create(solution_set *set, uint32_t n, size_t most, const nq_budget *budget) {
    const size_t bucket_count = most < MAX_BUCKETS ? most + 1 : MAX_BUCKETS;
    *set = (solution_set){.n = n, .budget = budget, .bucket_count = bucket_count};
    set->buckets = nq_allocate(budget, bucket_count, sizeof(solution_entry *));
    // The address differs from run to run, so a text cannot be made to fill one bucket.
    set->seed = (uintptr_t)set->buckets;
    return set->buckets != NULL;
}

void solution_set_free(solution_set *set) {
    while (set->block) {
        char *block = set->block;
        memcpy(&set->block, block, sizeof set->block);
        nq_free(block);
    }
    nq_free(set->buckets);
}

static solution_entry **bucket_of(const solution_set *set, const uint32_t *columns) {
    uint64_t hash = set->seed;
    for (uint32_t row = 0; row < set->n; row++)
        hash = nq_random_at(hash, columns[row]);
    return &set->buckets[hash % set->bucket_count];
}

uint64_t solution_set_find(const solution_set *set, const uint32_t *columns) {
    for (const solution_entry *entry = *bucket_of(set, columns); entry; entry = entry->next) {
        uint32_t row = 0;
        while (row < set->n && entry->columns[row] == columns[row])
            row++;
        if (row == set->n)
            return entry->position;
    }
    return 0;
}

static solution_entry *allocate_entry(solution_set *set) {
    const size_t unit = alignof(solution_entry);
    const size_t size =
        (sizeof(solution_entry) + set->n * sizeof(uint16_t) + unit - 1) / unit * unit;
    if (!set->block || set->block_used + size > BLOCK_BYTES) {
        char *block = nq_allocate(set->budget, BLOCK_BYTES, 1);
        if (!block)
            return NULL;
        memcpy(block, &set->block, sizeof set->block);
        set->block = block;
        set->block_used = sizeof set->block;
    }
    set->block_used += size;
    return (void *)(set->block + set->block_used - size);
}

bool solution_set_add(solution_set *set, const uint32_t *columns, uint64_t position) {
    solution_entry *entry = allocate_entry(set), **bucket = bucket_of(set, columns);
    if (!entry)
        return false;
    entry->next = *bucket;
    entry->position = position;
    for (uint32_t row = 0; row < set->n; row++)
        entry->columns[row] = (uint16_t)columns[row];
    *bucket = entry;
    set->count++;
    return true;
}
