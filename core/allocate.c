#include "allocate.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

// Lies just below the block. Aligning by hand lets calloc skip clearing fresh pages.
typedef struct {
    void *start;
    const nq_budget *budget;
    size_t bytes;
} header;

enum { OVERHEAD = sizeof(header) + ALIGNMENT };

static header *header_of(void *block) {
    return (header *)block - 1;
}

bool nq_reserve(const nq_budget *budget, size_t bytes) {
    return !budget || budget->reserve(budget->context, bytes);
}

void nq_release(const nq_budget *budget, size_t bytes) {
    if (budget)
        budget->release(budget->context, bytes);
}

void *nq_allocate(const nq_budget *budget, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2 ||
        !nq_reserve(budget, bytes + OVERHEAD))
        return NULL;
    char *start = calloc(1, bytes + OVERHEAD);
    if (!start) {
        nq_release(budget, bytes + OVERHEAD);
        return NULL;
    }
    char *block = start + OVERHEAD - (uintptr_t)(start + OVERHEAD) % ALIGNMENT;
    *header_of(block) = (header){start, budget, bytes};
    return block;
}

void *nq_reallocate(const nq_budget *budget, void *block, size_t count, size_t size) {
    void *moved = nq_allocate(budget, count, size);
    if (moved && block) {
        size_t old_bytes = header_of(block)->bytes;
        memcpy(moved, block, old_bytes < count * size ? old_bytes : count * size);
        nq_free(block);
    }
    return moved;
}

void nq_free(void *block) {
    if (!block)
        return;
    header owner = *header_of(block);
    free(owner.start);
    nq_release(owner.budget, owner.bytes + OVERHEAD);
}
