// Counts are right in any order, so only these tests notice an order that saves nothing.
#include "count/match/tile_order.h"
#include "count/plan/units.h"
#include "support/testing.h"

static nq_ranked_set xs[6435], ys[6435];

static const nq_split *balanced_split(const nq_plan *plan) {
    const nq_split_units *units = plan->splits;
    while (2 * (units->split.size[NQ_EVEN] + units->split.size[NQ_ODD]) + 1 < plan->board.n)
        units++;
    assert_true(units->split.in_rings);
    return &units->split;
}

// Checks that each pairing is made once, and returns the tiles that a pairing must count, on
// average.
static double tiles_per_pairing(unsigned n) {
    nq_plan plan;
    nq_plan_init(&plan, n, NULL, false, NULL);
    const nq_split *split = balanced_split(&plan);
    nq_rank_sets(split, &plan.board, NQ_ROWS, NQ_EVEN, xs);
    nq_rank_sets(split, &plan.board, NQ_ROWS, NQ_ODD, ys);
    nq_tile_order tile_order;
    for (unsigned batch = 0; batch < NQ_MAX_BATCHES; batch++)
        nq_tile_order_set_batch(&tile_order, n, batch, &xs[nq_x_set(split, 40 + batch)]);

    unsigned tiles = 0, pairings = 0, y = 0;
    for (; y < 100; y = ys[y].ring_end) {
        bool seen[NQ_MAX_BATCHES][NQ_MAX_BLOCK] = {0};
        uint32_t shapes[2] = {0};
        assert_in_range(ys[y].ring_end - y, 1, NQ_MAX_BLOCK);
        nq_tile_order_start(&tile_order, n, NQ_MAX_BATCHES, ys + y, ys[y].ring_end - y);
        do {
            assert_true(y + tile_order.y < ys[y].ring_end && !seen[tile_order.batch][tile_order.y]);
            seen[tile_order.batch][tile_order.y] = true;
            pairings++;
            for (unsigned colour = 0; colour < 2; colour++) {
                tiles += shapes[colour] != tile_order.shapes[colour];
                shapes[colour] = tile_order.shapes[colour];
            }
        } while (nq_tile_order_advance(&tile_order));
    }
    assert_int_equal(pairings, NQ_MAX_BATCHES * y);
    return (double)tiles / pairings;
}

static void most_pairings_of_an_even_board_keep_a_tile(void **state) {
    (void)state;
    for (unsigned n = 18; n <= NQ_MAX_COUNT_N; n += 2)
        assert_true(tiles_per_pairing(n) < 1.3);
}

static void many_pairings_of_an_odd_board_do(void **state) {
    (void)state;
    for (unsigned n = 19; n <= NQ_MAX_COUNT_N; n += 2)
        assert_true(tiles_per_pairing(n) < 1.7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(most_pairings_of_an_even_board_keep_a_tile),
        cmocka_unit_test(many_pairings_of_an_odd_board_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
