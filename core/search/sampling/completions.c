#include "search/sampling/completions.h"

#include "search/mask.h"

enum { SQUARE_NANOS = 40, NODE_NANOS = 12, ROW_NANOS = 2 };

// Every mask here is a set of squares.
typedef struct {
    nq_mask rows[NQ_COMPLETION_SQUARES];
    nq_mask attacks[NQ_COMPLETION_SQUARES]; // by square
    uint64_t random;
    uint32_t count;
    nq_mask chosen; // the queens of one of those counted
    nq_nanos spent;
} completions;

// Fills the first `row_count` of `rows`, which it reorders, the row with fewest squares first.
static void fill(completions *self, unsigned row_count, nq_mask free_squares, nq_mask queens) {
    if (!row_count) {
        if (nq_random_below(&self->random, ++self->count) == 0)
            self->chosen = queens;
        return;
    }
    self->spent += NODE_NANOS + ROW_NANOS * (nq_nanos)row_count;
    unsigned best = 0, fewest = UINT32_MAX;
    for (unsigned row = 0; row < row_count; row++) {
        nq_mask squares = self->rows[row] & free_squares, others = squares & (squares - 1);
        if (!squares)
            return;
        unsigned up_to_three = 1U + (others != 0) + ((others & (others - 1)) != 0);
        best = up_to_three < fewest ? row : best;
        fewest = up_to_three < fewest ? up_to_three : fewest;
    }
    nq_mask row = self->rows[best];
    self->rows[best] = self->rows[row_count - 1];
    self->rows[row_count - 1] = row;
    for (nq_mask squares = row & free_squares; squares; squares &= squares - 1) {
        unsigned square = nq_lowest(squares);
        fill(self, row_count - 1, free_squares & ~self->attacks[square], queens | nq_bit(square));
    }
}

static bool share_a_line(const uint32_t *first, const uint32_t *second) {
    unsigned shared = 0;
    for (int kind = 0; kind < NQ_LINES_PER_SQUARE; kind++)
        shared |= first[kind] == second[kind];
    return shared;
}

uint32_t nq_count_completions(const nq_beliefs *beliefs, uint64_t *random, uint16_t *columns,
                              nq_nanos *time_left) {
    completions self = {.random = nq_random_bits(random)};
    const uint32_t *lines[NQ_COMPLETION_SQUARES];
    uint32_t row_numbers[NQ_COMPLETION_SQUARES];
    unsigned square = 0;
    for (uint32_t index = 0; index < beliefs->row_count; index++) {
        const nq_free_row *row = &beliefs->rows[index];
        unsigned in_earlier_rows = square;
        for (uint32_t i = 0; i < row->count; i++, square++) {
            lines[square] = beliefs->squares[row->first + i].lines;
            row_numbers[square] = row->number;
            self.rows[index] |= nq_bit(square);
            nq_mask attacks = 0;
            for (unsigned other = 0; other < in_earlier_rows; other++) {
                nq_mask attack = share_a_line(lines[square], lines[other]);
                attacks |= attack << other;
                self.attacks[other] |= attack << square;
            }
            self.attacks[square] = attacks;
        }
    }
    fill(&self, beliefs->row_count, nq_low_bits(square), 0);
    for (unsigned queen = 0; queen < square; queen++)
        if (self.chosen & nq_bit(queen))
            columns[row_numbers[queen]] = (uint16_t)lines[queen][NQ_COLUMN_LINE];
    *time_left -= self.spent + SQUARE_NANOS * (nq_nanos)square;
    return self.count;
}
