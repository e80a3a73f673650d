#include "count/match/tile_order.h"

enum { REFLECTED_TOP = 30 }; // even, and beyond the last row of every board
_Static_assert(NQ_MAX_COUNT_N <= REFLECTED_TOP + 1, "a reflected row has a bit");

static nq_row_mask rows_of(unsigned n, unsigned parity, nq_line_set set) {
    nq_row_mask rows = {0};
    for (uint32_t rest = set; rest; rest &= rest - 1) {
        unsigned row = nq_line_position(n, parity, nq_first_member(rest));
        rows.upright |= 1U << row;
        rows.reflected |= 1U << (REFLECTED_TOP - row);
    }
    return rows;
}

static uint32_t moved_to_top(uint32_t rows) {
    return rows ? rows >> (nq_first_member(rows) & ~1U) : 0;
}

// The least of the moves and reflections that keep even rows even.
static uint32_t shape_at(const nq_tile_order *tile_order, unsigned batch, unsigned y,
                         unsigned colour) {
    nq_row_mask even = tile_order->x_rows[batch][colour], odd = tile_order->y_rows[y][colour];
    return (uint32_t)nq_min(moved_to_top(even.upright | odd.upright),
                            moved_to_top(even.reflected | odd.reflected));
}

static void visit(nq_tile_order *tile_order, unsigned batch, unsigned y) {
    tile_order->pending[batch] &= ~((uint64_t)1 << y);
    tile_order->batch = batch;
    tile_order->y = y;
    for (unsigned colour = 0; colour < 2; colour++)
        tile_order->shapes[colour] = shape_at(tile_order, batch, y, colour);
}

static bool visit_same_shape(nq_tile_order *tile_order, unsigned batch) {
    for (uint64_t rest = tile_order->pending[batch]; rest; rest &= rest - 1) {
        unsigned y = (unsigned)__builtin_ctzll(rest);
        for (unsigned colour = 0; colour < 2; colour++)
            if (shape_at(tile_order, batch, y, colour) == tile_order->shapes[colour]) {
                visit(tile_order, batch, y);
                return true;
            }
    }
    return false;
}

static bool visit_highest(nq_tile_order *tile_order) {
    for (unsigned batch = NQ_MAX_BATCHES; batch--;)
        if (tile_order->pending[batch]) {
            visit(tile_order, batch, (unsigned)__builtin_ctzll(tile_order->pending[batch]));
            return true;
        }
    return false;
}

void nq_tile_order_set_batch(nq_tile_order *tile_order, unsigned n, unsigned batch,
                             const nq_ranked_set *x) {
    for (unsigned colour = 0; colour < 2; colour++)
        tile_order->x_rows[batch][colour] = rows_of(n, NQ_EVEN, x->lines[colour]);
}

void nq_tile_order_start(nq_tile_order *tile_order, unsigned n, unsigned batch_count,
                         const nq_ranked_set *ys, unsigned y_count) {
    uint64_t all_ys = 0;
    for (unsigned y = 0; y < y_count; y++) {
        all_ys |= (uint64_t)1 << y;
        for (unsigned colour = 0; colour < 2; colour++)
            tile_order->y_rows[y][colour] = rows_of(n, NQ_ODD, ys[y].lines[colour]);
    }
    for (unsigned batch = 0; batch < NQ_MAX_BATCHES; batch++)
        tile_order->pending[batch] = batch < batch_count ? all_ys : 0;
    visit_highest(tile_order);
}

// It follows a shape downwards, because the tile of a higher x covers that of a lower one.
bool nq_tile_order_advance(nq_tile_order *tile_order) {
    return visit_same_shape(tile_order, tile_order->batch) ||
           (tile_order->batch > 0 && visit_same_shape(tile_order, tile_order->batch - 1)) ||
           visit_highest(tile_order);
}
