// Reads the command line: `nqueens [COMMAND] [FLAG | OPERAND]...`.
#pragma once

#include "commands/commands.h"

typedef enum {
    WANTS_RUN,
    WANTS_OVERVIEW, // --help without a command
    WANTS_HELP,     // --help for `call->command`
    WANTS_MANUAL,
    WANTS_VERSION,
    WANTS_NOTHING, // it was wrong, and that has been said
} intent;

// Fills `call`, which must be zeroed. It points into `arguments`, which are reordered.
intent command_line_read(int count, char **arguments, invocation *call);
