#include <stdio.h>
#include <stdlib.h>

#include "commands/command_line.h"
#include "commands/commands.h"
#include "process/log.h"

enum { EXIT_USAGE = 2 };

int main(int count, char **arguments) {
    static int (*const commands[COMMAND_KINDS])(const options *) = {
        [COMMAND_SERVE] = command_serve,
        [COMMAND_COUNT] = command_count,
        [COMMAND_WORKER] = command_worker,
        [COMMAND_HEALTHCHECK] = command_healthcheck,
    };
    options chosen;
    char error[OPTIONS_ERROR_SIZE];
    switch (options_read(count, arguments, &chosen, error)) {
    case OPTIONS_RUN: {
        int status = commands[chosen.command](&chosen);
        log_writer_stop();
        return status;
    }
    case OPTIONS_HELP:
        options_print_help(stdout);
        break;
    case OPTIONS_VERSION:
        (void)printf("nqueens %s\n", nq_version());
        break;
    case OPTIONS_BAD:
        log_fatal("%s", error);
        return EXIT_USAGE;
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
