// The spread cut drops splits and sets without looking at them, so no sample can show it wrong.
// These tests work its bounds out again from the squares of the board.
#include "count/plan/units.h"
#include "support/testing.h"

#include <stdlib.h>

// Of a line, from the centre, in half squares.
static int distance(unsigned n, unsigned line) {
    return 2 * (int)line + 1 - (int)n;
}

static int ascending(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

// A queen's (r + c)^2 + (r - c)^2 is twice the spread of her row and column, and no two queens
// share a diagonal. So at best they have the most central diagonals of their colour in both
// directions.
static int least_spread(unsigned n, unsigned colour, unsigned queens) {
    int twice = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        bool seen[4 * NQ_MAX_COUNT_N + 1] = {0};
        int squares[2 * NQ_MAX_COUNT_N];
        size_t diagonals = 0;
        for (unsigned row = 0; row < n; row++)
            for (unsigned column = (row + colour) % 2; column < n; column += 2) {
                int offset = distance(n, row) + sign * distance(n, column);
                if (!seen[offset + 2 * n])
                    squares[diagonals++] = offset * offset;
                seen[offset + 2 * n] = true;
            }
        if (diagonals < queens)
            return INT32_MAX;
        qsort(squares, diagonals, sizeof *squares, ascending);
        for (unsigned i = 0; i < queens; i++)
            twice += squares[i];
    }
    return twice / 2;
}

static int greatest_spread(unsigned n, unsigned parity, unsigned size) {
    int squares[NQ_MAX_LINES], sum = 0;
    size_t lines = 0;
    for (unsigned line = parity; line < n; line += 2)
        squares[lines++] = distance(n, line) * distance(n, line);
    qsort(squares, lines, sizeof *squares, ascending);
    while (size--)
        sum += squares[--lines];
    return sum;
}

static bool colour_can_fit(unsigned n, unsigned colour, unsigned even_rows, unsigned odd_rows) {
    unsigned even_columns = colour == NQ_WHITE ? even_rows : odd_rows;
    unsigned odd_columns = even_rows + odd_rows - even_columns;
    return greatest_spread(n, 0, even_rows) + greatest_spread(n, 1, odd_rows) +
               greatest_spread(n, 0, even_columns) + greatest_spread(n, 1, odd_columns) >=
           least_spread(n, colour, even_rows + odd_rows);
}

static void only_impossible_splits_are_dropped(void **state) {
    (void)state;
    unsigned dropped = 0;
    for (unsigned n = 1; n <= NQ_MAX_COUNT_N; n++) {
        nq_geometry board;
        nq_geometry_init(&board, n, NULL);
        for (unsigned pass = 0; pass < 2; pass++, board.empty = false) // then with no symmetry
            for (unsigned even = n % 2; even <= (n + 1) / 2; even++) {
                unsigned odd = even - n % 2;
                bool mirrored = board.empty && n % 2 == 0 && 2 * (even + odd) < n;
                nq_split split;
                if (nq_split_init(&split, &board, even) || mirrored)
                    continue;
                assert_false(colour_can_fit(n, NQ_WHITE, even, odd) &&
                             colour_can_fit(n, NQ_BLACK, (n + 1) / 2 - even, n / 2 - odd));
                dropped++;
            }
    }
    assert_true(dropped > 100);
}

// The loops stop at the first set that is too narrow, so no later one may be wider.
static void assert_spreads_bound_the_sets(const nq_geometry *board, const nq_split *split,
                                          unsigned parity) {
    static nq_ranked_set sets[6435];
    nq_rank_sets(split, board, NQ_ROWS, parity, sets);
    for (unsigned rank = 0; rank < split->sets[NQ_ROWS][parity]; rank++) {
        int spread = 0;
        for (unsigned i = 0; i < nq_line_count(board->n, parity); i++) {
            int away = distance(board->n, nq_line_position(board->n, parity, i));
            spread += (sets[rank].lines[split->heavy_colour] >> i & 1) * away * away;
        }
        assert_true(sets[rank].spread >= spread);
        assert_true(rank == 0 || sets[rank].spread <= sets[rank - 1].spread);
    }
}

static void only_impossible_sets_are_dropped(void **state) {
    (void)state;
    for (unsigned n = 1; n <= NQ_MAX_COUNT_N; n++) {
        nq_plan plan;
        nq_plan_init(&plan, n, NULL, false, NULL);
        for (unsigned i = 0; i < plan.split_count; i++) {
            const nq_split *split = &plan.splits[i].split;
            unsigned heavy = split->heavy_colour;
            assert_true(split->least_spread <=
                        least_spread(n, heavy, nq_colour_size(split, n, heavy)));
            assert_spreads_bound_the_sets(&plan.board, split, NQ_EVEN);
            assert_spreads_bound_the_sets(&plan.board, split, NQ_ODD);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_impossible_splits_are_dropped),
        cmocka_unit_test(only_impossible_sets_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
