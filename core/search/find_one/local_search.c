// Min-conflicts search swaps two queens of a full board, so it needs two good squares at once and
// stalls where most squares are blocked. This search keeps a partial board with no conflict. A
// waiting row takes a free column if it can, which places nearly all of a large board in about
// three tries a row. If it cannot, it takes a square by force, and the queens in the way wait
// again.
#include "search/find_one/local_search.h"

#include "allocate.h"
#include "random.h"

#include <string.h>

enum {
    FREE_TRIES = 256,
    LONGEST_SCAN = 4096,
    STALLED_MOVES = 64,        // moves without progress, before noisy moves begin
    NOISE_ONE_IN = 64,         // a noisy move ignores its cost, to escape a local minimum
    MOVES_BEFORE_MATCHING = 4, // likewise without progress
    MOST_EVICTIONS = 3,
    TRY_NANOS = 20,
    LINE_NANOS = 8,
    MOVE_NANOS = 10,
};

bool nq_local_create(nq_local_search *search, const nq_problem *problem, uint64_t seed) {
    search->problem = problem;
    search->random = seed;
    search->slots = nq_allocate(problem->budget, problem->open_rows, sizeof *search->slots);
    search->matching_stage = nq_is_empty(problem) ? NQ_MATCHED : NQ_NOT_MATCHED;
    return search->slots && nq_lines_create(&search->held, problem->n, problem->budget) &&
           (nq_is_empty(problem) || nq_matching_create(&search->matching, problem));
}

void nq_local_destroy(nq_local_search *search) {
    nq_free(search->slots);
    nq_free(search->held.bits);
    nq_matching_destroy(&search->matching);
}

static void list_open_lines(nq_local_search *search, nq_nanos *time_left) {
    const nq_problem *problem = search->problem;
    while (*time_left > 0 && search->lines_listed < problem->n) {
        *time_left -= LINE_NANOS;
        uint32_t line = search->lines_listed++;
        if (nq_given_column(problem, line) == NQ_NO_QUEEN)
            search->slots[search->rows_listed++].row = line;
        if (!nq_line_is_held(&problem->held, line))
            search->slots[search->columns_listed++].column = line;
    }
}

static void swap(uint32_t *first, uint32_t *second) {
    uint32_t kept = *first;
    *first = *second;
    *second = kept;
}

// Moves a waiting row and a free column to the first slot that has no queen.
static nq_square *bring_forward(nq_local_search *search, uint32_t row_slot, uint32_t column_slot) {
    nq_square *front = &search->slots[search->placed];
    swap(&front->row, &search->slots[row_slot].row);
    swap(&front->column, &search->slots[column_slot].column);
    return front;
}

// The square where the line in slot `own` crosses the other kind of line in slot `other`.
static nq_square crossing(const nq_local_search *search, uint32_t own, uint32_t other) {
    return (nq_square){search->slots[search->by_column ? other : own].row,
                       search->slots[search->by_column ? own : other].column};
}

static void place(nq_local_search *search, uint32_t own, uint32_t other) {
    nq_square *queen =
        search->by_column ? bring_forward(search, other, own) : bring_forward(search, own, other);
    nq_lines_toggle(&search->held, queen->row, queen->column);
    search->moves_since++;
    if (++search->placed > search->most_placed) {
        search->most_placed = search->placed;
        search->moves_since = 0;
    }
}

// Returns the queen's new slot. Slots that had no queen stay where they are.
static uint32_t evict(nq_local_search *search, uint32_t slot) {
    search->placed--;
    nq_square *queen = bring_forward(search, slot, slot);
    nq_lines_toggle(&search->held, queen->row, queen->column);
    return search->placed;
}

// Evicts the queens on the square's diagonals. It finds them by a scan: large boards hardly ever
// get here, and an index from diagonal to queen would double their memory.
static void clear_diagonals(nq_local_search *search, nq_square square, nq_nanos *time_left) {
    unsigned attackers = nq_diagonals_held(&search->held, square.row, square.column);
    for (uint32_t slot = search->placed; attackers && slot-- > 0; --*time_left) {
        nq_square queen = search->slots[slot];
        if (queen.row + queen.column == square.row + square.column ||
            queen.row - queen.column == square.row - square.column) {
            evict(search, slot);
            attackers--;
        }
    }
}

static uint32_t random_waiting_slot(nq_local_search *search) {
    return search->placed +
           nq_random_below(&search->random, search->problem->open_rows - search->placed);
}

// Tries waiting lines in a random order, by shuffling them as it goes. In the order of their slots,
// every seed would start with the same queens.
static bool place_freely(nq_local_search *search, nq_nanos *time_left) {
    uint32_t slots = search->problem->open_rows, own = search->placed;
    for (uint32_t other = own; other < slots && other - own < FREE_TRIES; other++) {
        nq_square *next = &search->slots[other];
        nq_square *drawn = next + nq_random_below(&search->random, slots - other);
        if (search->by_column)
            swap(&next->row, &drawn->row);
        else
            swap(&next->column, &drawn->column);
        nq_square square = crossing(search, own, other);
        *time_left -= TRY_NANOS;
        if (!nq_diagonals_held(&search->held, square.row, square.column) &&
            nq_is_allowed(search->problem, square)) {
            place(search, own, other);
            return true;
        }
    }
    return false;
}

// Scans on from the cursor for the allowed square that evicts fewest queens. False if none came.
static bool find_cheapest(nq_local_search *search, uint32_t *cheapest, nq_nanos *time_left) {
    uint32_t slots = search->problem->open_rows;
    bool noisy =
        search->moves_since > STALLED_MOVES && !nq_random_below(&search->random, NOISE_ONE_IN);
    unsigned good_enough = noisy ? MOST_EVICTIONS : 1, fewest = MOST_EVICTIONS + 1;
    for (unsigned i = 0; i < LONGEST_SCAN && search->scanned < slots && fewest > good_enough; i++) {
        uint32_t other = search->cursor;
        search->cursor = other + 1 < slots ? other + 1 : 0;
        search->scanned++;
        *time_left -= TRY_NANOS;
        nq_square square = crossing(search, search->placed, other);
        unsigned evictions =
            (other < search->placed) + nq_diagonals_held(&search->held, square.row, square.column);
        if (evictions < fewest && nq_is_allowed(search->problem, square)) {
            fewest = evictions;
            *cheapest = other;
        }
    }
    return fewest <= MOST_EVICTIONS;
}

// The next line to be placed is a row or a column at random: if only rows looked for squares, a
// column with few squares would be filled only by chance.
static void place_by_force(nq_local_search *search, uint32_t other, nq_nanos *time_left) {
    uint32_t own = search->placed;
    nq_square square = crossing(search, own, other);
    if (other < own)
        other = evict(search, other);
    clear_diagonals(search, square, time_left);
    place(search, own, other);
    search->scanned = 0;
    search->by_column = nq_random_below(&search->random, 2);
    if (search->placed < search->problem->open_rows) {
        uint32_t row_slot = random_waiting_slot(search);
        bring_forward(search, row_slot, random_waiting_slot(search));
    }
}

// Runs once, when the search first stalls. The queens placed are most of a matching already.
static nq_outcome check_matching(nq_local_search *search, nq_nanos *time_left) {
    if (search->matching_stage == NQ_NOT_MATCHED) {
        memcpy(search->matching.pairs, search->slots,
               search->problem->open_rows * sizeof *search->slots);
        nq_matching_start(&search->matching, search->placed);
    }
    nq_outcome outcome = nq_matching_run(&search->matching, time_left);
    search->matching_stage = outcome == NQ_FOUND ? NQ_MATCHED : NQ_MATCHING;
    return outcome;
}

nq_outcome nq_local_run(nq_local_search *search, nq_nanos *time_left) {
    uint32_t slots = search->problem->open_rows, other = 0;
    list_open_lines(search, time_left);
    while (search->placed < slots) {
        if (*time_left <= 0)
            return NQ_PAUSED;
        if (search->matching_stage != NQ_MATCHED && search->moves_since > MOVES_BEFORE_MATCHING) {
            nq_outcome outcome = check_matching(search, time_left);
            if (outcome != NQ_FOUND)
                return outcome;
        }
        *time_left -= MOVE_NANOS;
        if (!search->scanned) {
            if (place_freely(search, time_left))
                continue;
            search->cursor = nq_random_below(&search->random, slots);
        }
        if (find_cheapest(search, &other, time_left))
            place_by_force(search, other, time_left);
        else if (search->scanned == slots)
            return NQ_ENDED;
    }
    return NQ_FOUND;
}
