// The command line and the environment.
#pragma once

#include <stdio.h>

#include "nqueens.h"

typedef enum {
    COMMAND_SERVE,
    COMMAND_COUNT,
    COMMAND_WORKER,
    COMMAND_HEALTHCHECK,
    COMMAND_KINDS
} command;

typedef enum { LOG_TEXT, LOG_JSON, LOG_OFF } log_style;

typedef struct {
    command command;
    uint32_t n; // of `count`

    const char *host;
    unsigned port;
    unsigned threads;
    unsigned kernel;    // an nq_kernel; never NQ_KERNEL_AUTO once read
    unsigned algorithm; // an nq_algorithm
    double timeout_s, max_timeout_s, drain_s, client_timeout_s;
    unsigned queue;
    unsigned memory_mib;
    unsigned log; // a log_style
    const char *cors_origin;
    const char *data_dir, *name;
    const char *token, *nats; // secret: never show them
    const char *nats_creds, *nats_ca, *nats_cert, *nats_key;
    double redelivery_s;

    unsigned cpus; // that the process may use, whatever `threads` is
} options;

typedef enum { OPTIONS_RUN, OPTIONS_HELP, OPTIONS_VERSION, OPTIONS_BAD } options_verdict;

enum { OPTIONS_ERROR_SIZE = 512 };

// The strings in `chosen` point into the arguments and the environment.
options_verdict options_read(int count, char *const *arguments, options *chosen,
                             char error[OPTIONS_ERROR_SIZE]);
void options_print_help(FILE *out);
