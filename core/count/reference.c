// A square is white if its row plus its column is even. Every diagonal has one colour, so a white
// queen and a black one can attack each other only along a row or a column. Decide which rows and
// columns the white queens get, leave the others to the black ones, and the two colours no longer
// affect each other: their counts multiply.
//
// Within a colour, the queens on even rows have all their columns of one parity, and those on odd
// rows of the other. These two classes can attack each other only along a diagonal. So list the
// placements of each class, and count the pairs that have no diagonal in common.
//
// The fast counter computes the same sum. It adds symmetry, keeps its lists, tests hundreds of
// pairs with one instruction, and can pause. docs/counting.md works through an example.
#include "count/reference.h"

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>

// Some rows, or some columns: bit i stands for line i.
typedef uint32_t lines;

static const lines EVEN = 0x55555555, ODD = 0xaaaaaaaa;

static unsigned size_of(lines set) {
    return (unsigned)__builtin_popcount(set);
}

static unsigned first_of(lines set) {
    return (unsigned)__builtin_ctz(set);
}

// Some diagonals: the rising ones in the low half, and the falling ones in the high half.
typedef uint64_t diagonals;

static diagonals diagonals_through(unsigned row, unsigned column) {
    unsigned rising = row + column, falling = NQ_REFERENCE_MAX_N + row - column;
    return (diagonals)1 << rising | (diagonals)1 << (32 + falling);
}

// The placements of one class. Its rows and columns are known, so only the diagonals are kept.
typedef struct {
    size_t length;
    diagonals placements[5040]; // 7!, since a class has at most 7 rows
} list;

// Appends every way to give each of the rows one of the columns, without a diagonal that is `used`
// already or used twice.
static void list_placements(lines rows, lines columns, diagonals used, list *found) {
    if (rows == 0) {
        found->placements[found->length++] = used;
        return;
    }
    unsigned row = first_of(rows);
    for (lines untried = columns; untried; untried &= untried - 1) {
        unsigned column = first_of(untried);
        diagonals queen = diagonals_through(row, column);
        if ((used & queen) == 0)
            list_placements(rows ^ 1U << row, columns ^ 1U << column, used | queen, found);
    }
}

// The ways to place the queens of one colour. `even_row_columns` are those in which an even row has
// that colour: EVEN for white, and ODD for black.
static uint64_t count_colour(lines rows, lines columns, lines even_row_columns) {
    list on_even_rows, on_odd_rows;
    on_even_rows.length = on_odd_rows.length = 0;
    list_placements(rows & EVEN, columns & even_row_columns, 0, &on_even_rows);
    list_placements(rows & ODD, columns & ~even_row_columns, 0, &on_odd_rows);

    uint64_t pairs = 0;
    for (size_t i = 0; i < on_even_rows.length; i++)
        for (size_t j = 0; j < on_odd_rows.length; j++)
            pairs += (on_even_rows.placements[i] & on_odd_rows.placements[j]) == 0;
    return pairs;
}

// Whether each class would have as many columns as rows, if white got these lines.
static bool classes_are_square(lines all, lines rows, lines columns) {
    return size_of(rows & EVEN) == size_of(columns & EVEN) &&
           size_of(rows & ODD) == size_of(columns & ODD) &&
           size_of((all ^ rows) & EVEN) == size_of((all ^ columns) & ODD);
}

uint64_t nq_reference_split(unsigned n, unsigned white_queens) {
    assert(n <= NQ_REFERENCE_MAX_N);
    const lines all = (1U << n) - 1;
    uint64_t solutions = 0;
    // In the fast counter, `rows` is the pair (x, y) and `columns` the pair (z, w).
    for (lines rows = 0; rows <= all; rows++) {
        if (size_of(rows) != white_queens)
            continue;
        for (lines columns = 0; columns <= all; columns++)
            if (classes_are_square(all, rows, columns))
                solutions += count_colour(rows, columns, EVEN) *
                             count_colour(all ^ rows, all ^ columns, ODD);
    }
    return solutions;
}
