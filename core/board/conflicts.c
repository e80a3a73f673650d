// Finds attacking pairs. Comparing every two queens would take hours on the largest board, so each
// queen is filed under its four lines instead.
#include "allocate.h"

enum { LINES_PER_QUEEN = 4, NO_QUEEN = 0 };

// Queens are numbered from 1 here, so that zeroed memory means "none".
typedef struct {
    uint32_t *latest; // for each line, the last queen filed under it
    // For each queen and each of its lines, the next queen there. The latest leads to the earliest.
    uint32_t (*next)[LINES_PER_QUEEN];
} line_index;

typedef struct {
    size_t of[LINES_PER_QUEEN];
} line_numbers;

static size_t line_count(uint32_t n) {
    return 6 * (size_t)n;
}

static line_numbers lines_through(size_t n, nq_square queen) {
    return (line_numbers){{queen.row, n + queen.column, 2 * n + queen.row + queen.column,
                           5 * n + queen.row - queen.column}};
}

// Sets `*needed` to how many leading queens hold the first `capacity` conflicts, or to 0 if there
// is none. One bit a line settles the usual case, a valid board, inside the processor's cache.
static nq_status count_needed(uint32_t n, const nq_square *queens, size_t queen_count,
                              const nq_budget *budget, size_t capacity, size_t *needed) {
    uint64_t *taken = nq_allocate(budget, line_count(n) / 64 + 1, sizeof *taken);
    if (!taken)
        return NQ_NO_MEMORY;
    *needed = 0;
    for (size_t i = 0, attacked = 0; i < queen_count && attacked < capacity; i++) {
        line_numbers lines = lines_through(n, queens[i]);
        uint64_t clash = 0;
        for (int kind = 0; kind < LINES_PER_QUEEN; kind++) {
            uint64_t bit = (uint64_t)1 << lines.of[kind] % 64;
            clash |= taken[lines.of[kind] / 64] & bit;
            taken[lines.of[kind] / 64] |= bit;
        }
        if (clash) {
            attacked++;
            *needed = i + 1;
        }
    }
    nq_free(taken);
    return NQ_OK;
}

static void file_queen(line_index *index, const line_numbers *lines, uint32_t queen) {
    for (int kind = 0; kind < LINES_PER_QUEEN; kind++) {
        uint32_t *latest = &index->latest[lines->of[kind]];
        uint32_t previous = *latest == NO_QUEEN ? queen : *latest;
        index->next[queen][kind] = index->next[previous][kind];
        index->next[previous][kind] = queen;
        *latest = queen;
    }
}

// Stores the conflicts of `queen`, which was filed last, by merging its four lines.
static size_t list_attackers(const line_index *index, const nq_square *queens, uint32_t queen,
                             nq_conflict *conflicts, size_t room) {
    static const nq_line names[LINES_PER_QUEEN] = {NQ_ROW, NQ_COLUMN, NQ_DIAGONAL, NQ_DIAGONAL};
    uint32_t attacker[LINES_PER_QUEEN];
    for (int kind = 0; kind < LINES_PER_QUEEN; kind++)
        attacker[kind] = index->next[queen][kind];
    for (size_t found = 0; found < room; found++) {
        int earliest = 0;
        for (int kind = 1; kind < LINES_PER_QUEEN; kind++)
            if (attacker[kind] < attacker[earliest])
                earliest = kind;
        uint32_t other = attacker[earliest];
        if (other == queen)
            return found;
        conflicts[found] = (nq_conflict){queens[other - 1], queens[queen - 1], names[earliest]};
        attacker[earliest] = index->next[other][earliest];
    }
    return room;
}

// The pairs come ordered by their later queen, then by their earlier one, so a short list is the
// start of a longer one.
nq_status nq_find_conflicts(uint32_t n, const nq_square *queens, size_t queen_count,
                            const nq_budget *budget, nq_conflict *conflicts, size_t capacity,
                            size_t *found) {
    *found = 0;
    if (n < 1 || n > NQ_MAX_N || capacity < 1 || queen_count >= UINT32_MAX)
        return NQ_INVALID;
    for (size_t i = 0; i < queen_count; i++)
        if (queens[i].row >= n || queens[i].column >= n)
            return NQ_INVALID;

    size_t needed;
    nq_status status = count_needed(n, queens, queen_count, budget, capacity, &needed);
    if (status != NQ_OK || needed == 0)
        return status;

    line_index index = {.latest = nq_allocate(budget, line_count(n), sizeof *index.latest),
                        .next = nq_allocate(budget, needed + 1, sizeof *index.next)};
    if (!index.latest || !index.next)
        status = NQ_NO_MEMORY;
    for (uint32_t queen = 1; status == NQ_OK && queen <= needed && *found < capacity; queen++) {
        line_numbers lines = lines_through(n, queens[queen - 1]);
        file_queen(&index, &lines, queen);
        *found += list_attackers(&index, queens, queen, conflicts + *found, capacity - *found);
    }
    nq_free(index.latest);
    nq_free(index.next);
    return status;
}
