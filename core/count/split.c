#include "count/split.h"

#include "count/shapes.h"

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
    split->in_families = board->empty && n % 2 == 0 && white <= black + 2;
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

// The least of all rotations and reflections of a set and its complement. Each rotation by one line
// moves either the set or its complement, so both colours' shapes stay within such a family.
static nq_line_set least_rotation(nq_line_set set, unsigned lines) {
    unsigned all = (1U << lines) - 1, least = all;
    for (unsigned variant = 0; variant < 4; variant++) {
        unsigned bits = (variant % 2 ? nq_reversed(set, lines) : set) ^ (variant / 2 ? all : 0);
        for (unsigned turn = 0; turn < lines; turn++)
            least = (unsigned)nq_min(least, (bits << lines | bits) >> turn & all);
    }
    return (nq_line_set)least;
}

enum { SPREAD_LIMIT = 1 << 13, FAMILY_SHIFT = 16 };

// Lopsided splits rank by falling spread, so that the sets too narrow to count come last. The
// others rank by family. Their narrow families come first, since those have the most images, and a
// complement follows its twin.
static void set_rank_key(const nq_split *split, unsigned n, unsigned parity, nq_ranked_set *set) {
    unsigned family = set->lines[NQ_WHITE], member = 0;
    set->spread = nq_spread(n, parity, set->lines[split->heavy_colour]);
    uint64_t major = (uint64_t)(SPREAD_LIMIT - set->spread);
    if (split->in_families) {
        unsigned twins = split->symmetry == NQ_EVEN_SPLIT;
        unsigned is_twin = twins && set->lines[NQ_BLACK] < set->lines[NQ_WHITE];
        family = (twins ? least_rotation : nq_shape)(set->lines[NQ_WHITE], n / 2);
        member = (unsigned)set->lines[is_twin] << 1 | is_twin;
        major = 0;
        set->spread = nq_greatest_spread(n, parity, split->size[parity]);
    }
    set->key = major << 32 | family << FAMILY_SHIFT | member;
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = ((const nq_ranked_set *)first)->key, b = ((const nq_ranked_set *)second)->key;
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
            unsigned image = nq_reversed(set.lines[NQ_WHITE], nq_line_count(n, parity));
            if (image < white)
                continue;
            set.orbit = image == white ? 1 : 2;
        }
        set_rank_key(split, n, parity, &set);
        sets[count++] = set;
    }
    qsort(sets, count, sizeof *sets, compare_keys);
    for (unsigned i = count, end = count; i--;) {
        if (sets[i].key >> FAMILY_SHIFT != sets[end - 1].key >> FAMILY_SHIFT)
            end = i + 1;
        sets[i].family_end = (uint16_t)end;
    }
}
