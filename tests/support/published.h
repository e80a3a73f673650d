// OEIS A000170 and A002562 (OEIS Foundation, CC BY-SA 4.0), from n = 0.
#pragma once

#include <stdint.h>

enum { LAST_PUBLISHED = 18 };

static const uint64_t ALL_SOLUTIONS[LAST_PUBLISHED + 1] = {
    1,   1,    0,     0,     2,      10,      4,        40,       92,       352,
    724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624};

static const uint64_t UNIQUE_SOLUTIONS[LAST_PUBLISHED + 1] = {
    1,  1,   0,    0,    1,     2,      1,       6,        12,      46,
    92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939, 83263591};
