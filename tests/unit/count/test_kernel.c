// Holds one kernel to the published counts, and to backtracking on samples of the largest boards.
// It is built once for each kernel; KERNEL is an expression for its code, or NULL for a skip.
#include "backtracking.h"
#include "count/box_counter.h"
#include "count/plan/units.h"
#include "support/published.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

const nq_kernel_code *emulated_kernel(void);

static const nq_kernel_code *kernel;

// ---- The reference ----

typedef struct {
    unsigned n, row_count, rows[NQ_MAX_COUNT_N];
    uint32_t columns[2]; // the free ones that even rows and odd rows may use
    const nq_geometry *board;
} colour_search;

static uint64_t backtrack(const colour_search *search, unsigned depth, uint32_t used, uint64_t sums,
                          uint64_t differences) {
    if (depth == search->row_count)
        return 1;
    unsigned row = search->rows[depth], shift = search->n - row;
    uint32_t safe = search->columns[row % 2] & ~used & ~(sums >> row) & ~(differences >> shift);
    safe &= search->board->allowed[row];
    uint64_t count = 0;
    for (; safe; safe &= safe - 1) {
        uint64_t queen = safe & -safe;
        count += backtrack(search, depth + 1, used | queen, sums | queen << row,
                           differences | queen << shift);
    }
    return count;
}

static nq_ranked_set sets[2][2][6435]; // by axis and parity

// `tuple` has the numbers of the sets, by axis and parity.
static uint64_t count_colour(const nq_geometry *board, unsigned colour, unsigned tuple[2][2]) {
    unsigned n = board->n;
    colour_search search = {.n = n, .board = board};
    for (unsigned parity = 0; parity < 2; parity++)
        for (unsigned i = 0; i < nq_line_count(n, parity); i++) {
            unsigned line = nq_line_position(n, parity, i);
            if (sets[NQ_ROWS][parity][tuple[NQ_ROWS][parity]].lines[colour] >> i & 1)
                search.rows[search.row_count++] = line;
            if (sets[NQ_COLUMNS][parity][tuple[NQ_COLUMNS][parity]].lines[colour] >> i & 1)
                search.columns[parity ^ colour] |= 1U << line;
        }
    return backtrack(&search, 0, 0, 0, 0);
}

static nq_wide reference_for_rows(const nq_geometry *board, const nq_split *split,
                                  const nq_box *box, unsigned x, unsigned y) {
    const nq_range *columns = box->ranges[NQ_COLUMNS];
    unsigned z_end = nq_min(columns[NQ_EVEN].end, nq_sets_with(split, x, NQ_COLUMNS, NQ_EVEN));
    nq_wide sum = 0;
    for (unsigned z = columns[NQ_EVEN].first; z < z_end; z++)
        for (unsigned w = columns[NQ_ODD].first; w < columns[NQ_ODD].end; w++) {
            unsigned tuple[2][2] = {{nq_x_set(split, x), y}, {z, w}};
            nq_wide product = nq_weight(split, sets[NQ_COLUMNS][NQ_EVEN], x, y, z, w);
            for (unsigned colour = 0; colour < 2 && product; colour++)
                product *= count_colour(board, colour ^ !split->heavy_colour, tuple);
            sum += product;
        }
    return sum;
}

static nq_wide reference_sum(const nq_geometry *board, const nq_split *split, const nq_box *box) {
    for (unsigned family = 0; family < 4; family++)
        nq_rank_sets(split, board, family / 2, family % 2, sets[family / 2][family % 2]);
    const nq_range *rows = box->ranges[NQ_ROWS];
    nq_wide sum = 0;
    for (unsigned x = rows[NQ_EVEN].first; x < rows[NQ_EVEN].end; x++)
        for (unsigned y = rows[NQ_ODD].first; y < rows[NQ_ODD].end; y++)
            sum += reference_for_rows(board, split, box, x, y);
    return sum;
}

// ---- The kernel ----

// With many pauses, at some of which it gives up part of the box.
static nq_wide box_sum(const nq_geometry *board, const nq_split *split, const nq_box *box,
                       nq_tuning tuning) {
    nq_box_counter *counter = calloc(1, sizeof *counter);
    assert_non_null(counter);
    nq_box_start(counter, board, split, kernel, box, tuning);
    nq_wide sum = 0;
    for (unsigned pauses = 0;; pauses++) {
        nq_effort effort = {.ticks = 20000};
        if (nq_box_run(counter, &effort))
            break;
        assert_int_equal(effort.status, NQ_OK);
        nq_box rest;
        if (pauses % 512 == 20 && nq_box_divide(counter, &rest))
            sum += box_sum(board, split, &rest, tuning);
    }
    sum += counter->sum;
    nq_box_counter_free(counter);
    free(counter);
    return sum;
}

// Holds the kernel to backtracking on this box, and returns their sum.
static nq_wide agreed_sum(const nq_geometry *board, const nq_split *split, const nq_box *box,
                          nq_tuning tuning) {
    nq_wide expected = reference_sum(board, split, box);
    assert_true(box_sum(board, split, box, tuning) == expected);
    return expected;
}

// Other tuning than the best must give the same sums.
static nq_tuning random_tuning(const nq_geometry *board, const nq_split *split, uint64_t *seed) {
    bool sparse = random_below(seed, 2), shapes = !sparse && split->in_rings;
    nq_tuning tuning = {
        .by_load = random_below(seed, 2),
        .by_row_shape = shapes && random_below(seed, 2),
        .flat = random_below(seed, 8) == 0,
        .always_wide = random_below(seed, 2),
        .tile_sets = {1 + random_below(seed, 40), 1 + random_below(seed, 40)},
    };
    tuning.layouts[split->heavy_colour] = sparse ? NQ_SPARSE : NQ_DENSE;
    tuning.batch = tuning.by_row_shape ? 1 : 1 + random_below(seed, NQ_MAX_BATCH);
    for (unsigned colour = 0; colour < 2; colour++) {
        tuning.by_shape[colour] = shapes && board->n % 2 == 0 &&
                                  nq_colour_size(split, board->n, colour) && random_below(seed, 4);
        if (tuning.layouts[colour] == NQ_DENSE)
            tuning.triples[colour] =
                random_below(seed, 1 + nq_class_size(split, board->n, colour, NQ_ODD) / 3);
    }
    return tuning;
}

// With the best tuning if `seed` is NULL, and on an empty board if `allowed` is.
static uint64_t count_board(unsigned n, const uint32_t *allowed, uint64_t *seed) {
    nq_plan plan;
    nq_plan_init(&plan, n, allowed, false, NULL);
    nq_wide total = 0;
    for (uint32_t unit = 0; unit < plan.unit_count; unit++) {
        nq_box box;
        const nq_split *split = nq_plan_box(&plan, unit, &box);
        total += box_sum(&plan.board, split, &box,
                         seed ? random_tuning(&plan.board, split, seed)
                              : nq_choose_tuning(&plan.board, split, kernel));
    }
    nq_count count;
    assert_int_equal(nq_plan_divide(&plan, total, &count), NQ_OK);
    assert_int_equal(count.high, 0);
    return count.low;
}

static void gives_the_published_counts(void **state) {
    (void)state;
    for (unsigned n = 1; n <= (SANITIZED ? 16 : LAST_N); n++)
        assert_int_equal(count_board(n, NULL, NULL), ALL_SOLUTIONS[n]);
}

static void any_tuning_give_them(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (unsigned n = 1; n <= 15; n++)
        for (unsigned round = 0; round < (n <= 12 ? 12 : 2); round++)
            assert_int_equal(count_board(n, NULL, &seed), ALL_SOLUTIONS[n]);
}

static void block_a_square_in_each_row(uint32_t *allowed, unsigned n, uint64_t *seed) {
    for (unsigned row = 0; row < n; row++)
        allowed[row] = ((1U << n) - 1) & ~(1U << random_below(seed, n));
}

// A table leaves out the entries that blocked squares rule out.
static void any_tuning_counts_boards_with_blocked_squares(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (unsigned round = 0; round < 20; round++) {
        unsigned n = 10 + round % 4;
        uint32_t allowed[NQ_MAX_COUNT_N];
        block_a_square_in_each_row(allowed, n, &seed);
        uint64_t expected = backtrack_board(allowed, n, 0, 0, 0);
        assert_true(expected > 0);
        assert_int_equal(count_board(n, allowed, &seed), expected);
    }
}

static nq_range random_range(uint64_t *seed, unsigned end, unsigned most) {
    unsigned size = nq_min(most, end), first = random_below(seed, end - size + 1);
    return (nq_range){first, first + size};
}

// A few cells at random. Only the widest sets of a very lopsided split have solutions.
static nq_box sample_box(unsigned n, const nq_split *split, uint64_t *seed) {
    unsigned heavy = nq_class_size(split, n, split->heavy_colour, NQ_EVEN);
    unsigned side = heavy <= 6 ? 5 : heavy <= 8 ? 2 : 1, within = heavy * 3 > n ? 4 : UINT32_MAX;
    nq_box box;
    box.ranges[NQ_ROWS][NQ_EVEN] =
        random_range(seed, nq_min(within, nq_x_count(split)), side > 1 ? 2 : 1);
    for (unsigned family = 1; family < 4; family++) {
        unsigned end =
            nq_sets_with(split, box.ranges[NQ_ROWS][NQ_EVEN].end - 1, family / 2, family % 2);
        box.ranges[family / 2][family % 2] =
            random_range(seed, nq_min(within, end), family == 1 ? 1 : side);
    }
    return box;
}

static void samples_of_every_split_agree_with_backtracking(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (unsigned n = 18; n <= NQ_MAX_COUNT_N; n++) {
        nq_plan plan;
        nq_plan_init(&plan, n, NULL, false, NULL);
        unsigned with_solutions = 0;
        for (unsigned i = 0; i < plan.split_count; i++) {
            const nq_split *split = &plan.splits[i].split;
            nq_box box = sample_box(n, split, &seed);
            nq_tuning tuning = nq_choose_tuning(&plan.board, split, kernel);
            tuning.by_shape[NQ_WHITE] = tuning.by_shape[NQ_BLACK] = false; // not whole families
            with_solutions += agreed_sum(&plan.board, split, &box, tuning) != 0;
        }
        assert_true(with_solutions > 0);
    }
}

static void two_triples_agree_with_backtracking_beside_blocked_squares(void **state) {
    (void)state;
    uint64_t seed = 7;
    unsigned with_two_triples = 0;
    for (unsigned n = 22; n <= 23; n++) {
        uint32_t allowed[NQ_MAX_COUNT_N];
        block_a_square_in_each_row(allowed, n, &seed);
        nq_plan plan;
        nq_plan_init(&plan, n, allowed, false, NULL);
        for (unsigned i = 0; i < plan.split_count; i++) {
            const nq_split *split = &plan.splits[i].split;
            nq_box box = sample_box(n, split, &seed);
            nq_tuning tuning = {.batch = 2, .tile_sets = {8, 8}};
            for (unsigned colour = 0; colour < 2; colour++)
                tuning.triples[colour] = nq_class_size(split, n, colour, NQ_ODD) / 3;
            if (nq_colour_size(split, n, split->heavy_colour) <= 2 * NQ_MAX_DENSE_CLASS_SIZE)
                with_two_triples += agreed_sum(&plan.board, split, &box, tuning) != 0 &&
                                    tuning.triples[split->heavy_colour] == 2;
        }
    }
    assert_true(with_two_triples >= 2);
}

static void whole_families_agree_with_backtracking(void **state) {
    (void)state;
    for (unsigned n = 20; n <= 28; n += 2) {
        nq_plan plan;
        nq_plan_init(&plan, n, NULL, false, NULL);
        const nq_split *split = &plan.splits[0].split;
        nq_tuning tuning = nq_choose_tuning(&plan.board, split, kernel);
        tuning.by_shape[NQ_BLACK] = split->symmetry == NQ_EVEN_SPLIT;
        // The last families are the smallest, and symmetry leaves this x only a part of them.
        nq_rank_sets(split, &plan.board, NQ_COLUMNS, NQ_EVEN, sets[0][0]);
        unsigned end = split->sets[NQ_COLUMNS][NQ_EVEN], x = nq_x_count(split) - 3;
        unsigned first = end - 12;
        while (sets[0][0][first - 1].family_end != first)
            first--;
        nq_box box = {{{{x, x + 1}, {end / 2, end / 2 + 1}}, {{first, end}, {first, end}}}};
        assert_true(agreed_sum(&plan.board, split, &box, tuning) > 0);
    }
}

// A few x meet a whole ring of y, so most pairings use a tile that was counted for other rows. On
// the 26-board, some pairings need wider counts than the one before.
static void reused_tiles_agree_with_backtracking(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (unsigned n = 19; n <= NQ_MAX_COUNT_N; n++) {
        nq_plan plan;
        nq_plan_init(&plan, n, NULL, false, NULL);
        const nq_split_units *units = plan.splits;
        while (!units->split.in_rings)
            units++;
        const nq_split *split = &units[n % 2].split; // on an odd board, the second is more balanced
        nq_tuning tuning = {.by_row_shape = true, .batch = 1, .tile_sets = {2, 2}};
        nq_rank_sets(split, &plan.board, NQ_ROWS, NQ_ODD, sets[0][0]);
        unsigned x = nq_x_count(split) - 30, y = sets[0][0][x / 2].ring_end;
        // The range of z straddles the x, so that a tile also serves an x that counts less of it.
        unsigned z = nq_x_set(split, x), side = n <= 24 ? 3 : 2, xs = n <= 26 ? 12 : 2;
        nq_box box = {{{{x, x + xs}, {y, sets[0][0][y].ring_end}},
                       {{z, z + side}, random_range(&seed, x, side - 1)}}};
        assert_true(agreed_sum(&plan.board, split, &box, tuning) > 0);
    }
}

// Some ranks from about `first` on that are whole rings.
static nq_range whole_rings(const nq_ranked_set *ranked, unsigned first, unsigned least) {
    first = ranked[first].ring_end;
    return (nq_range){first, ranked[first + least - 1].ring_end};
}

// Boxes that are large enough for deep trees, with row shapes and column shapes together where the
// tuning has them. Backtracking would take hours, so the other tuning, with neither, stands in.
static void the_fastest_tuning_agrees_with_the_other(void **state) {
    (void)state;
    unsigned with_both_shapes = 0, with_loads = 0;
    for (unsigned n = 22; n <= LAST_SAMPLED_N; n++) {
        nq_plan plan;
        nq_plan_init(&plan, n, NULL, false, NULL);
        for (unsigned i = 0; i < plan.split_count; i++) {
            const nq_split *split = &plan.splits[i].split;
            unsigned heavy = nq_colour_size(split, n, split->heavy_colour);
            if (heavy > 18 || (n % 2 && n > 25 && heavy > 15))
                continue;
            for (unsigned parity = 0; parity < 2; parity++)
                nq_rank_sets(split, &plan.board, NQ_ROWS, parity, sets[0][parity]);
            unsigned x = nq_x_count(split) / 4, xs = split->in_rings && heavy < 15 ? 3 : 2,
                     lists = heavy < 15 ? 12 : 4;
            nq_range ys = whole_rings(sets[0][NQ_ODD], x / 3, 1);
            ys.end = nq_min(ys.end, ys.first + (heavy < 15 ? 12 : 4));
            nq_box box = {{{{x, x + xs}, ys},
                           {whole_rings(sets[0][NQ_EVEN], x / 4, lists),
                            whole_rings(sets[0][NQ_ODD], 0, lists)}}};
            nq_tuning fastest = nq_choose_tuning(&plan.board, split, kernel);
            nq_wide sum = box_sum(&plan.board, split, &box, fastest);
            assert_true(sum == box_sum(&plan.board, split, &box,
                                       nq_other_tuning(&plan.board, split, kernel)));
            with_both_shapes += sum && fastest.by_row_shape && fastest.by_shape[NQ_WHITE] &&
                                fastest.by_shape[NQ_BLACK];
            with_loads += sum && fastest.by_load;
        }
    }
    assert_true(with_both_shapes >= (LAST_SAMPLED_N - 20) / 2 && with_loads >= LAST_SAMPLED_N - 21);
}

// No real board comes near this, so the table is made up: the same lanes survive every probe.
static void counts_survive_the_limits_of_a_byte(void **state) {
    (void)state;
    enum { LISTS = NQ_TILE_ALIGNMENT, SLOTS = NQ_LEAF_LANES / 4, ROOM = 4000 };
    static const uint32_t lengths[LISTS] = {0,  1,  2,  31, 32,  33,  48,  49,
                                            63, 64, 96, 97, 127, 128, 193, 1000};
    static _Alignas(NQ_LEAF_BYTES) uint8_t entry[NQ_LEAF_BYTES];
    static _Alignas(NQ_LEAF_BYTES) uint32_t cells[SLOTS * LISTS];
    static uint32_t codes[ROOM];
    uint32_t starts[LISTS + 1] = {0}, offsets[SLOTS];
    for (size_t list = 0; list < LISTS; list++)
        starts[list + 1] = starts[list] + lengths[list];
    for (size_t slot = 0; slot < SLOTS; slot++)
        offsets[slot] = slot * LISTS;
    nq_selection probes = {
        .code_words = {codes}, .count = starts[LISTS], .starts = starts, .lists = LISTS};
    const nq_table table = {
        .entries = entry, .groups = 1, .stride = NQ_LEAF_BYTES, .width = NQ_LEAF_BYTES};
    unsigned width = kernel->slot_lanes;
    // The lanes that survive, in each byte, which is one slot or two.
    static const uint8_t survivors[] = {0xff, 0x85, 0x10, 0x07};
    for (unsigned round = 0; round < 2 * sizeof survivors; round++) {
        unsigned lanes = survivors[round / 2];
        nq_tile tile = {cells, LISTS, round % 2};
        memset(entry, (int)lanes, sizeof entry);
        memset(cells, 0, sizeof cells);
        kernel->count_survivors(&table, &probes, offsets, tile);
        for (size_t cell = 0; cell < (size_t)NQ_LEAF_LANES / width * LISTS; cell++) {
            unsigned in_slot = lanes >> cell / LISTS * width % 8 & ((1U << width) - 1);
            assert_int_equal(nq_count_at(tile, cell),
                             lengths[cell % LISTS] * __builtin_popcount(in_slot));
        }
    }
}

// Small counts have a path of their own. Its largest sum is here, and one larger count in any place
// must turn it off.
static void products_are_exact_for_counts_of_any_size(void **state) {
    (void)state;
    enum { ZS = 2 * NQ_TILE_ALIGNMENT, WS = NQ_MAX_TILE_SETS };
    static _Alignas(NQ_LEAF_BYTES) uint16_t white[ZS][WS], black[WS][ZS];
    static const uint16_t usual[] = {0, 2047, 2048, 4095, 32768, 65535};
    uint64_t seed = 5;
    for (unsigned round = 0; round < 120; round++) {
        size_t z_end = 1 + random_below(&seed, ZS);
        size_t w_end = round < 12 ? WS : 1 + random_below(&seed, 40);
        for (size_t z = 0; z < ZS; z++)
            for (size_t w = 0; w < nq_round_up(w_end, NQ_TILE_ALIGNMENT); w++) {
                white[z][w] = round < 6 ? usual[round] : random_below(&seed, 2048);
                black[w][z] = round < 6 ? usual[round] : random_below(&seed, 2048);
            }
        size_t z = random_below(&seed, z_end), w = random_below(&seed, w_end);
        if (round >= 6 && round % 3)
            *(round % 3 == 1 ? &white[z][w] : &black[w][z]) = UINT16_MAX;
        uint64_t sums[ZS];
        kernel->multiply((nq_tile){white, WS, false}, (nq_tile){black, ZS, false}, z_end, w_end,
                         sums);
        for (z = 0; z < z_end; z++) {
            uint64_t expected = 0;
            for (w = 0; w < w_end; w++)
                expected += (uint64_t)white[z][w] * black[w][z];
            assert_int_equal(sums[z], expected);
        }
    }
}

int main(void) {
    kernel = KERNEL;
    if (!kernel)
        return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_published_counts),
        cmocka_unit_test(any_tuning_give_them),
        cmocka_unit_test(any_tuning_counts_boards_with_blocked_squares),
        cmocka_unit_test(samples_of_every_split_agree_with_backtracking),
        cmocka_unit_test(two_triples_agree_with_backtracking_beside_blocked_squares),
        cmocka_unit_test(whole_families_agree_with_backtracking),
        cmocka_unit_test(reused_tiles_agree_with_backtracking),
        cmocka_unit_test(the_fastest_tuning_agrees_with_the_other),
        cmocka_unit_test(counts_survive_the_limits_of_a_byte),
        cmocka_unit_test(products_are_exact_for_counts_of_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
