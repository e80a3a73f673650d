// Reads the command line and the environment into `options`.
#pragma once

#include <stdio.h>

#include "process/options.h"

typedef enum { OPTIONS_RUN, OPTIONS_HELP, OPTIONS_VERSION, OPTIONS_BAD } command_line_result;

enum { OPTIONS_ERROR_SIZE = 512 };

// The strings in `chosen` point into the arguments and the environment.
command_line_result options_read(int count, char *const *arguments, options *chosen,
                                 char error[OPTIONS_ERROR_SIZE]);
void options_print_help(FILE *out);
