#include "board/symmetry.h"

enum { FLIP_COLUMNS = 1, FLIP_ROWS = 2, TRANSPOSE = 4, SYMMETRIES = 8 };

bool nq_is_least_image(const uint8_t *columns, unsigned n) {
    uint8_t rows[NQ_MAX_OPEN_ROWS] = {0};
    for (unsigned row = 0; row < n; row++)
        rows[columns[row]] = (uint8_t)row;
    for (unsigned symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        const uint8_t *source = symmetry & TRANSPOSE ? rows : columns;
        for (unsigned row = 0; row < n; row++) {
            unsigned image = source[symmetry & FLIP_ROWS ? n - 1 - row : row];
            if (symmetry & FLIP_COLUMNS)
                image = n - 1 - image;
            if (image < columns[row])
                return false;
            if (image > columns[row])
                break;
        }
    }
    return true;
}

void nq_keep_least_images(uint64_t *allowed, unsigned n, unsigned top_column) {
    uint64_t sides = 1 | (uint64_t)1 << (n - 1);
    for (unsigned near = 0; near < top_column; near++) {
        unsigned far = n - 1 - near;
        allowed[near] &= ~sides;
        allowed[far] &= ~sides;
        allowed[n - 1] &= ~((uint64_t)1 << near | (uint64_t)1 << far);
    }
}
