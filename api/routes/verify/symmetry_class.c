#include "routes/verify/symmetry_class.h"

#include <string.h>

#include "symmetry.h"

enum { SYMMETRY_COUNT = 8 };

static void write_image(const nq_square *queens, uint32_t n, unsigned symmetry, uint32_t *columns) {
    for (uint32_t i = 0; i < n; i++) {
        nq_square moved = nq_image_of(queens[i], symmetry, n);
        columns[moved.row] = moved.column;
    }
}

void classify_solution(const nq_square *queens, uint32_t n, symmetry_class *found) {
    uint32_t columns[MAX_CLASSIFIED_N] = {0}, rows[MAX_CLASSIFIED_N] = {0};
    for (uint32_t i = 0; i < n; i++) {
        columns[queens[i].row] = queens[i].column;
        rows[queens[i].column] = queens[i].row;
    }
    write_image(queens, n, nq_least_symmetry(columns, rows, n), found->canonical);

    // Each distinct image comes from equally many symmetries: as many as leave the board unchanged.
    unsigned unchanged = 1; // symmetry 0 is the identity
    for (unsigned symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        uint32_t image[MAX_CLASSIFIED_N];
        write_image(queens, n, symmetry, image);
        unchanged += memcmp(image, columns, n * sizeof *image) == 0;
    }
    found->size = SYMMETRY_COUNT / unchanged;
}
