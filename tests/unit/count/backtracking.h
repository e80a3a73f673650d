// Plain bitmask backtracking, to test the counter against on boards with constraints.
#pragma once

#include <stdint.h>

// `allowed` has the columns that each of the rows may use. The last three arguments start at 0.
static inline uint64_t backtrack_board(const uint32_t *allowed, uint32_t rows, uint32_t used,
                                       uint64_t left, uint32_t right) {
    uint64_t count = rows == 0;
    for (uint32_t safe = rows ? *allowed & ~(used | left | right) : 0; safe; safe &= safe - 1) {
        uint32_t queen = safe & -safe;
        count += backtrack_board(allowed + 1, rows - 1, used | queen, (left | queen) << 1,
                                 (right | queen) >> 1);
    }
    return count;
}
