// The first boards in lexicographic order pack their queens into the top left corner, where they
// use up the long diagonals. No row or column runs short of squares until many levels later, so
// any search is slow to see the fault. Sums of squares see it at once:
//
//     sum (r + c)^2 + sum (r - c)^2 = 2 sum r^2 + 2 sum c^2
//
// The right side depends only on which rows and columns are open. So do the sums of r + c and of
// r - c, and since each queen needs diagonals of its own, the left side has a least value.
#include "search/lesson/dead_corner.h"

#include "wide_count.h"

#include <string.h>

enum { DIAGONALS = 2 * NQ_MASK_BITS, IMPOSSIBLE = 1 << 28 };

// A lower bound on the sum of squares of `count` members of `diagonals` that add up to `sum`.
// A run of neighbours is best, so slide one up to the sum, the last move only in part.
static int least_squares(nq_wide diagonals, int count, int sum) {
    int members[DIAGONALS] = {0}, size = 0, squares = 0;
    for (int base = 0; base < DIAGONALS; base += NQ_MASK_BITS)
        for (nq_mask half = (nq_mask)(diagonals >> base); half; half &= half - 1)
            members[size++] = base + (int)nq_lowest(half);
    if (size < count)
        return IMPOSSIBLE;
    for (int i = 0; i < count; i++) {
        sum -= members[i];
        squares += members[i] * members[i];
    }
    for (int low = 0; sum > 0 && low + count < size; low++) {
        int leaving = members[low], joining = members[low + count];
        int rise = joining - leaving < sum ? joining - leaving : sum;
        sum -= rise;
        squares += rise * (joining + leaving);
    }
    return sum ? IMPOSSIBLE : squares;
}

static bool lacks_diagonals(const nq_subtree *subtree) {
    int size = (int)subtree->board->size, count = size - (int)subtree->first_row;
    int rising_sum = 0, falling_sum = 0, squares = 0;
    nq_wide rising = 0, falling = 0;
    nq_mask columns = subtree->free_columns;
    for (int row = size - count; row < size; row++, columns &= columns - 1) {
        int flipped = size - 1 - row; // numbers the falling diagonals from 0
        int column = (int)nq_lowest(columns);
        rising |= (nq_wide)subtree->allowed[row] << row;
        falling |= (nq_wide)subtree->allowed[row] << flipped;
        rising_sum += column + row;
        falling_sum += column + flipped;
        squares += (column + row) * (column + row) + (column + flipped) * (column + flipped);
    }
    return least_squares(rising, count, rising_sum) + least_squares(falling, count, falling_sum) >
           squares;
}

bool nq_find_dead_corner(const nq_reduced_board *board, nq_mask allowed[NQ_MASK_BITS],
                         nq_subtree *corner) {
    memcpy(allowed, board->allowed, sizeof board->allowed);
    *corner = (nq_subtree){board, 0, allowed, nq_low_bits(board->size)};
    for (unsigned row = 0; row + 1 < board->size && allowed[row]; row++) {
        unsigned column = nq_lowest(allowed[row]);
        for (unsigned later = row + 1; later < board->size; later++)
            allowed[later] &= ~nq_attacks(board, row, column)[later];
        corner->first_row++;
        corner->free_columns &= ~nq_bit(column);
        if (lacks_diagonals(corner))
            return true;
    }
    return false;
}
