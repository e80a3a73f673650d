#include "commands/option_table.h"

#include <stdio.h>

#include "routes/solve/request.h"

const command_row command_rows[COMMAND_KINDS] = {
    [COMMAND_SERVE] = {"serve", "[serve]", "answer HTTP requests"},
    [COMMAND_COUNT] = {"count", "count N", "print the number of solutions, for N from 1 to 29"},
    [COMMAND_WORKER] = {"worker", "worker --nats URL", "count the units of jobs for a cluster"},
    [COMMAND_HEALTHCHECK] = {"healthcheck", "healthcheck", "exit 0 if the local server is well"},
};

enum {
    SERVE = 1 << COMMAND_SERVE,
    COUNT = 1 << COMMAND_COUNT,
    WORKER = 1 << COMMAND_WORKER,
    HEALTHCHECK = 1 << COMMAND_HEALTHCHECK,
};

enum { DAY_S = 86400 };

static const char *const kernels[] = {[NQ_KERNEL_AUTO] = "auto",
                                      [NQ_KERNEL_PORTABLE] = "portable",
                                      [NQ_KERNEL_AVX2] = "avx2",
                                      [NQ_KERNEL_AVX512] = "avx512",
                                      NULL};
static const char *const log_styles[] = {
    [LOG_TEXT] = "text", [LOG_JSON] = "json", [LOG_OFF] = "off", NULL};

#define TEXT(field) .type = OPTION_TEXT, .offset = offsetof(options, field)
#define WHOLE(field, low, high)                                                                    \
    .type = OPTION_WHOLE, .offset = offsetof(options, field), .least = (low), .most = (high)
#define SECONDS(field, low, high)                                                                  \
    .type = OPTION_SECONDS, .offset = offsetof(options, field), .least = (low), .most = (high)
#define KEYWORD(field, list)                                                                       \
    .type = OPTION_KEYWORD, .offset = offsetof(options, field), .words = (list)

const option_row option_rows[] = {
    {"host", SERVE | HEALTHCHECK, TEXT(host), .fallback = "127.0.0.1",
     .help = "the address to listen on"},
    {"port", SERVE | HEALTHCHECK, WHOLE(port, 0, 65535), .fallback = "8080",
     .help = "the port; 0 picks a free one"},
    {"threads", SERVE | COUNT | WORKER, WHOLE(threads, 1, 4096),
     .help = "worker threads (default: the CPUs that affinity and quota allow)"},
    {"kernel", SERVE | COUNT | WORKER, KEYWORD(kernel, kernels), .fallback = "auto",
     .help = "the counter's instruction set"},
    {"algorithm", COUNT, KEYWORD(algorithm, algorithm_names), .fallback = "fast",
     .help = "the method"},
    {"timeout", SERVE, SECONDS(timeout_s, 0.001, 365 * DAY_S), .fallback = "30",
     .help = "the deadline of a request that names none"},
    {"max-timeout", SERVE, SECONDS(max_timeout_s, 0.001, 365 * DAY_S), .fallback = "600",
     .help = "the longest deadline, and the longest stream"},
    {"drain", SERVE, SECONDS(drain_s, 0, DAY_S), .fallback = "8",
     .help = "how long requests may run on after SIGTERM"},
    {"client-timeout", SERVE, SECONDS(client_timeout_s, 1, DAY_S), .fallback = "30",
     .help = "how long a client may idle, send a request, or read nothing"},
    {"queue", SERVE, WHOLE(queue, 0, 100000), .fallback = "256",
     .help = "requests that may wait for a thread"},
    {"memory", SERVE, WHOLE(memory_mib, 1, 1 << 24),
     .help = "the memory budget in MiB (default: 1024, or half the cgroup's limit)"},
    {"log", SERVE | WORKER, KEYWORD(log, log_styles), .fallback = "text",
     .help = "one line a request, on standard error"},
    {"cors-origin", SERVE, TEXT(cors_origin),
     .help = "the origins that browsers may call from, split by commas (default: any)"},
    {"data-dir", SERVE, TEXT(data_dir),
     .help = "the job store's directory (default: $XDG_STATE_HOME/nqueens)"},
    {"token", SERVE, TEXT(token),
     .help = "the bearer token for /jobs (default: none, and loopback only)"},
    {"nats", SERVE | WORKER, TEXT(nats), .help = "the URL of a cluster's NATS broker"},
    {"nats-creds", SERVE | WORKER, TEXT(nats_creds), .help = "a file of NATS credentials"},
    {"nats-ca", SERVE | WORKER, TEXT(nats_ca),
     .help = "a PEM file of authorities to trust for the broker's certificate"},
    {"nats-cert", SERVE | WORKER, TEXT(nats_cert), .help = "a PEM file with a client certificate"},
    {"nats-key", SERVE | WORKER, TEXT(nats_key), .help = "a PEM file with its key"},
    {"nats-replicas", SERVE, WHOLE(nats_replicas, 1, 5), .fallback = "1",
     .help = "on how many of the broker's nodes to keep the streams"},
    {"redelivery", SERVE, SECONDS(redelivery_s, 1, DAY_S), .fallback = "20",
     .help = "how long a worker may be silent before its units go to another"},
    {"name", WORKER, TEXT(name), .help = "the worker's name in jobs (default: HOST-PID)"},
};

const size_t option_row_count = sizeof option_rows / sizeof *option_rows;
_Static_assert(sizeof option_rows / sizeof *option_rows <= MAX_OPTION_ROWS, "too many options");

static void print_option(FILE *out, const option_row *row) {
    static const char *const kinds[] = {
        [OPTION_TEXT] = "TEXT", [OPTION_WHOLE] = "N", [OPTION_SECONDS] = "SECONDS"};
    int width = fprintf(out, "  --%s ", row->name);
    if (row->type != OPTION_KEYWORD)
        width += fprintf(out, "%s", kinds[row->type]);
    for (size_t i = 0; row->type == OPTION_KEYWORD && row->words[i]; i++)
        width += fprintf(out, "%s%s", i ? "|" : "", row->words[i]);
    enum { HELP_COLUMN = 28 };
    if (width >= HELP_COLUMN)
        (void)fputc('\n', out);
    (void)fprintf(out, "%*s%s", width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN, "",
                  row->help);
    if (row->fallback)
        (void)fprintf(out, " (default: %s)", row->fallback);
    (void)fputc('\n', out);
}

void options_print_help(FILE *out) {
    (void)fputs("Usage: nqueens [COMMAND] [OPTIONS]\nExact answers to N-Queens questions.\n", out);
    for (command which = 0; which < COMMAND_KINDS; which++) {
        (void)fprintf(out, "\nnqueens %s: %s\n", command_rows[which].usage,
                      command_rows[which].help);
        for (size_t i = 0; i < option_row_count; i++)
            if (option_rows[i].commands >> which & 1)
                print_option(out, &option_rows[i]);
    }
    (void)fputs("\nnqueens --help, nqueens --version\n\n"
                "Each option is also an environment variable: --max-timeout is "
                "NQUEENS_MAX_TIMEOUT.\nA flag beats NQUEENS_PORT, which beats PORT.\n",
                out);
}
