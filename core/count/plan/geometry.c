#include "count/plan/geometry.h"

// Takes from every other row the squares that the queen on this one attacks.
static void rule_out_attacked(nq_geometry *board, unsigned row, uint32_t queen) {
    for (unsigned other = 0; other < board->n; other++) {
        unsigned distance = other > row ? other - row : row - other;
        if (distance)
            board->allowed[other] &= ~(queen | queen << distance | queen >> distance);
    }
}

// A row with one allowed square holds a queen there, which may leave other rows with one.
static void propagate_forced_queens(nq_geometry *board) {
    uint32_t settled = 0, before;
    do {
        before = settled;
        for (unsigned row = 0; row < board->n; row++)
            if (!(settled >> row & 1) && nq_set_size(board->allowed[row]) == 1) {
                rule_out_attacked(board, row, board->allowed[row]);
                settled |= 1U << row;
                board->given[(row + nq_first_member(board->allowed[row])) % 2][row % 2]++;
            }
    } while (settled != before);
}

static double density_of(const nq_geometry *board) {
    unsigned rows = 0, squares = 0;
    for (unsigned row = 0; row < board->n; row++)
        if (nq_set_size(board->allowed[row]) > 1) {
            rows++;
            squares += nq_set_size(board->allowed[row]);
        }
    return rows ? (double)squares / (rows * rows) : 1;
}

static void find_open_lines(nq_geometry *board, unsigned row_parity, unsigned column_parity) {
    unsigned n = board->n, colour = row_parity ^ column_parity;
    for (unsigned i = 0; i < nq_line_count(n, row_parity); i++) {
        uint32_t allowed = board->allowed[nq_line_position(n, row_parity, i)];
        for (unsigned j = 0; j < nq_line_count(n, column_parity); j++)
            if (allowed >> nq_line_position(n, column_parity, j) & 1) {
                board->open[NQ_ROWS][row_parity][colour] |= (nq_line_set)(1U << i);
                board->open[NQ_COLUMNS][column_parity][colour] |= (nq_line_set)(1U << j);
            }
    }
}

void nq_geometry_init(nq_geometry *board, unsigned n, const uint32_t *allowed) {
    uint32_t whole_row = (1U << n) - 1;
    *board = (nq_geometry){.n = n, .empty = true};
    for (unsigned row = 0; row < n; row++) {
        board->allowed[row] = allowed ? allowed[row] & whole_row : whole_row;
        board->empty &= board->allowed[row] == whole_row;
    }
    propagate_forced_queens(board);
    board->density = density_of(board);
    for (unsigned parities = 0; parities < 4; parities++)
        find_open_lines(board, parities / 2, parities % 2);
}

int nq_spread(unsigned n, unsigned parity, nq_line_set set) {
    int spread = 0;
    for (uint32_t rest = set; rest; rest &= rest - 1) {
        int distance = (int)(2 * nq_line_position(n, parity, nq_first_member(rest)) + 1) - (int)n;
        spread += distance * distance;
    }
    return spread;
}

int nq_greatest_spread(unsigned n, unsigned parity, unsigned size) {
    // Line 0 is at least as far out as the last line, so the two ends take turns.
    unsigned low = (1U << (size + 1) / 2) - 1;
    unsigned high = ((1U << size / 2) - 1) << (nq_line_count(n, parity) - size / 2);
    return nq_spread(n, parity, (nq_line_set)(low | high));
}

// The squared offsets of the most central diagonals, which are all even or all odd.
static int least_squares(unsigned offset_parity, unsigned diagonals) {
    unsigned sum = 0;
    for (unsigned rank = 0; rank < diagonals; rank++) {
        unsigned offset = rank + (rank + offset_parity) % 2;
        sum += offset * offset;
    }
    return (int)sum;
}

// With r and c measured from the centre, (r + c)^2 + (r - c)^2 = 2 r^2 + 2 c^2. The queens need
// different diagonals in each direction, which bounds the sum of the left side from below.
int nq_least_spread(unsigned n, unsigned colour, unsigned queens) {
    return 2 * (least_squares(colour, queens) + least_squares((colour + n + 1) % 2, queens));
}
