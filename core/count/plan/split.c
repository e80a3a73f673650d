#include "count/plan/split.h"

#include "count/plan/rings.h"

#include <stdlib.h>

unsigned nq_binomial(unsigned total, unsigned chosen) {
    unsigned ways = chosen <= total;
    for (unsigned i = 0; ways && i < chosen; i++)
        ways = ways * (total - i) / (i + 1);
    return ways;
}

static unsigned count_palindromes(unsigned lines, unsigned size) {
    return lines % 2 == 0 && size % 2 ? 0 : nq_binomial(lines / 2, size / 2);
}

static bool reduced_by_reversal(const nq_split *split, unsigned parity) {
    return split->symmetry == NQ_ODD_BOARD && parity == NQ_EVEN;
}

// A line with no allowed square of one colour must belong to the other.
static unsigned count_sets(const nq_split *split, const nq_geometry *board, unsigned axis,
                           unsigned parity) {
    const nq_line_set *open = board->open[axis][parity];
    unsigned lines = nq_line_count(board->n, parity), size = split->size[parity];
    unsigned forced = nq_set_size(open[NQ_WHITE] & ~(uint32_t)open[NQ_BLACK]);
    if (nq_set_size(open[NQ_WHITE] | open[NQ_BLACK]) < lines || forced > size)
        return 0;
    unsigned sets = nq_binomial(nq_set_size(open[NQ_WHITE] & open[NQ_BLACK]), size - forced);
    return reduced_by_reversal(split, parity) ? (sets + count_palindromes(lines, size)) / 2 : sets;
}

unsigned nq_class_size(const nq_split *split, unsigned n, unsigned colour, unsigned row_parity) {
    unsigned white = split->size[row_parity];
    return colour == NQ_WHITE ? white : nq_line_count(n, row_parity) - white;
}

static nq_split_symmetry symmetry_of(const nq_geometry *board, unsigned white_queens) {
    if (!board->empty)
        return NQ_NO_SYMMETRY;
    if (board->n % 2)
        return NQ_ODD_BOARD;
    return 2 * white_queens == board->n ? NQ_EVEN_SPLIT : NQ_EVEN_BOARD;
}

bool nq_split_init(nq_split *split, const nq_geometry *board, unsigned even_lines) {
    unsigned n = board->n;
    if (even_lines < n % 2)
        return false;
    unsigned white = 2 * even_lines - n % 2, black = n - white;
    unsigned heavy = white >= black ? NQ_WHITE : NQ_BLACK;
    *split = (nq_split){
        .symmetry = symmetry_of(board, white),
        .size = {even_lines, even_lines - n % 2},
        .heavy_colour = heavy,
        .least_spread = nq_least_spread(n, heavy, heavy == NQ_WHITE ? white : black),
    };
    if (split->symmetry == NQ_EVEN_BOARD && heavy == NQ_BLACK)
        return false;
    split->in_rings = board->empty && nq_max(white, black) <= nq_min(white, black) + 4;
    int greatest = 0;
    for (unsigned parity = 0; parity < 2; parity++) {
        greatest += 2 * nq_greatest_spread(n, parity, nq_class_size(split, n, heavy, parity));
        for (unsigned axis = 0; axis < 2; axis++) {
            split->sets[axis][parity] = count_sets(split, board, axis, parity);
            if (split->sets[axis][parity] == 0)
                return false;
        }
    }
    return greatest >= split->least_spread;
}

unsigned nq_sets_with(const nq_split *split, unsigned x, unsigned axis, unsigned parity) {
    if (split->symmetry == NQ_NO_SYMMETRY || (split->symmetry == NQ_ODD_BOARD && parity == NQ_ODD))
        return split->sets[axis][parity];
    return nq_x_set(split, x + 1);
}

enum { SPREAD_LIMIT = 1 << 13, RING_KEY_SHIFT = NQ_RING_SHIFT + 1 };

// By falling spread, so that the sets too narrow to count come last. Each is a ring of its own.
static uint64_t spread_key(const nq_ranked_set *set) {
    return (uint64_t)(SPREAD_LIMIT - set->spread) << 32 | (uint64_t)set->lines[NQ_WHITE]
                                                              << RING_KEY_SHIFT;
}

// Along rings. With equal colours, a set's twin is its complement: the later follows the earlier.
static uint64_t ring_key(const nq_split *split, unsigned n, unsigned parity,
                         const nq_ranked_set *set) {
    uint64_t own = nq_ring_position(n, parity, set->lines[NQ_WHITE]);
    if (split->symmetry != NQ_EVEN_SPLIT)
        return own << 1;
    uint64_t twin = nq_ring_position(n, parity, set->lines[NQ_BLACK]);
    return own < twin ? own << 1 : twin << 1 | 1;
}

static nq_ranked_set describe_set(const nq_split *split, unsigned n, unsigned parity,
                                  nq_line_set white) {
    nq_ranked_set set = {.lines = {white, white ^ nq_all_lines(n, parity)}, .orbit = 1};
    nq_line_set heavy = set.lines[split->heavy_colour];
    set.spread = split->in_rings ? nq_greatest_spread(n, parity, nq_set_size(heavy))
                                 : nq_spread(n, parity, heavy);
    set.key = split->in_rings ? ring_key(split, n, parity, &set) : spread_key(&set);
    return set;
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = ((const nq_ranked_set *)first)->key, b = ((const nq_ranked_set *)second)->key;
    return (a > b) - (a < b);
}

static bool in_one_ring(const nq_ranked_set *first, const nq_ranked_set *second) {
    return first->key >> RING_KEY_SHIFT == second->key >> RING_KEY_SHIFT;
}

// With equal colours both are counted by shape, and their families together fill the ring.
static bool in_one_family(const nq_split *split, unsigned lines, const nq_ranked_set *first,
                          const nq_ranked_set *second) {
    return in_one_ring(first, second) &&
           (split->symmetry == NQ_EVEN_SPLIT ||
            nq_shape(first->lines[NQ_WHITE], lines) == nq_shape(second->lines[NQ_WHITE], lines));
}

static void mark_ends(const nq_split *split, unsigned lines, nq_ranked_set *sets, unsigned count) {
    for (unsigned end = count; end; end--) {
        nq_ranked_set *set = &sets[end - 1];
        const nq_ranked_set *next = end < count ? set + 1 : NULL;
        set->ring_end = next && in_one_ring(set, next) ? next->ring_end : (uint16_t)end;
        set->family_end =
            next && in_one_family(split, lines, set, next) ? next->family_end : (uint16_t)end;
    }
}

void nq_rank_sets(const nq_split *split, const nq_geometry *board, unsigned axis, unsigned parity,
                  nq_ranked_set *sets) {
    const nq_line_set *open = board->open[axis][parity];
    unsigned n = board->n, lines = nq_line_count(n, parity), all = nq_all_lines(n, parity);
    unsigned count = 0;
    for (unsigned white = 0; white <= all; white++) {
        unsigned black = all ^ white;
        if (nq_set_size(white) != split->size[parity] || (white & open[NQ_WHITE]) != white ||
            (black & open[NQ_BLACK]) != black)
            continue;
        nq_ranked_set set = describe_set(split, n, parity, (nq_line_set)white);
        if (reduced_by_reversal(split, parity)) {
            nq_line_set reversed = nq_reversed(set.lines[NQ_WHITE], lines);
            if (describe_set(split, n, parity, reversed).key < set.key)
                continue;
            set.orbit = reversed == white ? 1 : 2;
        }
        sets[count++] = set;
    }
    qsort(sets, count, sizeof *sets, compare_keys);
    mark_ends(split, lines, sets, count);
}
