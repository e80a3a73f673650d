#include <stdio.h>
#include <stdlib.h>

#include "commands/command_line.h"
#include "commands/help.h"
#include "process/log.h"

int main(int count, char **arguments) {
    invocation call = {0};
    switch (command_line_read(count, arguments, &call)) {
    case WANTS_RUN: {
        int status = call.command.run(&call);
        log_writer_stop();
        return status;
    }
    case WANTS_OVERVIEW:
        print_overview();
        break;
    case WANTS_HELP:
        print_help(&call.command);
        break;
    case WANTS_MANUAL:
        print_manual();
        break;
    case WANTS_VERSION:
        (void)printf("nqueens %s\n", nq_version());
        break;
    case WANTS_NOTHING:
        return EXIT_REFUSED;
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
