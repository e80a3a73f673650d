// Fills `options` from the flags, the environment, the defaults and the machine, in that order.
#pragma once

#include "commands/option_table.h"

// `flags` has the value on the command line of each row of the table, or NULL. The strings in
// `chosen` point into those and the environment. False after saying what is wrong.
bool options_fill(options *chosen, unsigned option_set, const char *const flags[MAX_OPTION_ROWS]);
