#include "count/split.h"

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

static nq_line_set reversed(nq_line_set set, unsigned lines) {
    unsigned image = 0;
    for (uint32_t rest = set; rest; rest &= rest - 1)
        image |= 1U << (lines - 1 - nq_first_member(rest));
    return (nq_line_set)image;
}

// Sorts by falling spread, then by the set's bits; a complement of equal rank follows its twin.
static uint32_t rank_key(const nq_split *split, unsigned n, unsigned parity,
                         const nq_ranked_set *set) {
    enum { SPREAD_LIMIT = 1 << 13 };
    unsigned is_twin =
        split->symmetry == NQ_EVEN_SPLIT && set->lines[NQ_BLACK] < set->lines[NQ_WHITE];
    nq_line_set leader = set->lines[is_twin];
    int spread = is_twin ? nq_spread(n, parity, leader) : set->spread;
    return (uint32_t)(SPREAD_LIMIT - spread) << 16 | (uint32_t)leader << 1 | is_twin;
}

static int compare_keys(const void *first, const void *second) {
    uint32_t a = ((const nq_ranked_set *)first)->key, b = ((const nq_ranked_set *)second)->key;
    return (a > b) - (a < b);
}

void nq_rank_sets(const nq_split *split, const nq_geometry *board, unsigned axis, unsigned parity,
                  nq_ranked_set *sets) {
    const nq_line_set *open = board->open[axis][parity];
    unsigned n = board->n, all = nq_all_lines(n, parity), count = 0;
    for (unsigned white = 0; white <= all; white++) {
        unsigned black = all ^ white;
        if (nq_set_size(white) != split->size[parity] || (white & open[NQ_WHITE]) != white ||
            (black & open[NQ_BLACK]) != black)
            continue;
        nq_ranked_set set = {.lines = {(nq_line_set)white, (nq_line_set)black}, .orbit = 1};
        if (reduced_by_reversal(split, parity)) {
            unsigned image = reversed(set.lines[NQ_WHITE], nq_line_count(n, parity));
            if (image < white)
                continue;
            set.orbit = image == white ? 1 : 2;
        }
        set.spread = nq_spread(n, parity, set.lines[split->heavy_colour]);
        set.key = rank_key(split, n, parity, &set);
        sets[count++] = set;
    }
    qsort(sets, count, sizeof *sets, compare_keys);
}

unsigned nq_first_tie(const nq_split *split, unsigned x) {
    bool even_board = split->symmetry == NQ_EVEN_BOARD || split->symmetry == NQ_EVEN_SPLIT;
    return even_board ? nq_x_set(split, x) : split->sets[NQ_COLUMNS][NQ_ODD];
}

unsigned nq_weight(const nq_split *split, const nq_ranked_set *even_sets, unsigned x, unsigned y,
                   unsigned z, bool w_ties) {
    if (split->symmetry == NQ_NO_SYMMETRY)
        return NQ_WEIGHT_SCALE;
    if (split->symmetry == NQ_ODD_BOARD)
        return NQ_WEIGHT_SCALE * (z == x ? 1U : 2U) * even_sets[x].orbit * even_sets[z].orbit;
    // Transposition and the half turn can move any of the four sets into x's place, so the sets
    // that tie for the highest rank share the tuple's eight images.
    unsigned tie = nq_first_tie(split, x);
    return 8 * NQ_WEIGHT_SCALE / (1U + (y >= tie) + (z >= tie) + w_ties);
}
