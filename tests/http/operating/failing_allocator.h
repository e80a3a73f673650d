// What a test shares with failing_allocator.c, through a file that both map.
#pragma once

#include <stdatomic.h>

#define ALLOCATOR_FILE_VARIABLE "FAILING_ALLOCATOR_FILE"

typedef struct {
    atomic_long countdown; // each allocation takes one off, and the one that reaches 0 fails
    atomic_long live;      // blocks allocated and not freed
} allocator_control;
