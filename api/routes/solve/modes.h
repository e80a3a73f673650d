// The modes of /solve, and what each of them takes. Checks and advice both follow this table.
#pragma once

#include "request/parameters.h"

typedef enum {
    MODE_COUNT,
    MODE_LIST,
    MODE_ALL,
    MODE_FIRST,
    MODE_ONE,
    MODE_RANDOM,
    MODE_ESTIMATE
} solve_mode;
enum { SOLVE_MODE_TOTAL = MODE_ESTIMATE + 1 };

typedef struct {
    const char *name;
    const char *gives; // completes "use mode=NAME for ..."
    nq_goal goal;
    uint32_t most_open_rows;
    parameter_set takes;    // of the parameters that only some modes take
    uint64_t default_limit; // if it takes `limit`
} mode_spec;

extern const mode_spec solve_modes[SOLVE_MODE_TOTAL];
