#include "commands/command_line.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/option_table.h"
#include "process/machine.h"
#include "text/near_miss.h"
#include "text/quote.h"
#include "text/span.h"

enum { DEFAULT_MEMORY_MIB = 1024 };

typedef struct {
    options *chosen;
    const char *flags[MAX_OPTION_ROWS]; // each row's value on the command line
    const char *operand;
    char *error;
} reader;

__attribute__((format(printf, 2, 3))) static bool fail(reader *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(self->error, OPTIONS_ERROR_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

// A stray argument may be a URL with a credential.
static quoted quote_argument(const char *word) {
    return quote(span_of(strchr(word, '@') ? "...@..." : word));
}

static bool applies(const reader *self, size_t row) {
    return option_rows[row].commands >> self->chosen->command & 1;
}

static bool read_command(reader *self, const char *word) {
    const char *names[COMMAND_KINDS];
    for (command which = 0; which < COMMAND_KINDS; which++) {
        names[which] = command_rows[which].name;
        if (strcmp(word, names[which]) == 0) {
            self->chosen->command = which;
            return true;
        }
    }
    size_t nearest = nearest_name(span_of(word), names, COMMAND_KINDS);
    if (nearest == COMMAND_KINDS)
        return fail(self, "unknown command '%s'. See --help", quote_argument(word).text);
    return fail(self, "unknown command '%s'; did you mean '%s'? See --help",
                quote_argument(word).text, names[nearest]);
}

// Takes `--name=value` or `--name value`, and steps `*next` past what it took.
static bool read_flag(reader *self, char *const *arguments, int count, int *next) {
    span value = span_of(arguments[(*next)++] + 2);
    bool joined = strchr(value.data, '=') != NULL;
    span name = span_cut(&value, '=');
    const char *names[MAX_OPTION_ROWS];
    for (size_t row = 0; row < option_row_count; row++) {
        names[row] = applies(self, row) ? option_rows[row].name : NULL;
        if (!names[row] || !span_is(name, names[row]))
            continue;
        if (!joined && *next == count)
            return fail(self, "--%s needs a value", names[row]);
        self->flags[row] = joined ? value.data : arguments[(*next)++];
        return true;
    }
    size_t nearest = nearest_name(name, names, option_row_count);
    if (nearest == option_row_count)
        return fail(self, "%s has no option --%s. See --help",
                    command_rows[self->chosen->command].name, quote(name).text);
    return fail(self, "%s has no option --%s; did you mean --%s? See --help",
                command_rows[self->chosen->command].name, quote(name).text, names[nearest]);
}

static bool read_arguments(reader *self, int count, char *const *arguments) {
    int next = 1;
    if (next < count && arguments[next][0] != '-' && !read_command(self, arguments[next++]))
        return false;
    while (next < count) {
        if (strncmp(arguments[next], "--", 2) == 0) {
            if (!read_flag(self, arguments, count, &next))
                return false;
        } else if (self->chosen->command == COMMAND_COUNT && !self->operand) {
            self->operand = arguments[next++];
        } else {
            return fail(self, "unexpected argument '%s'; see --help",
                        quote_argument(arguments[next]).text);
        }
    }
    return true;
}

static bool store_keyword(reader *self, const option_row *row, const char *source, span value,
                          unsigned *field) {
    char choices[128] = "";
    for (*field = 0; row->words[*field]; ++*field) {
        if (span_is(value, row->words[*field]))
            return true;
        size_t used = strlen(choices);
        (void)snprintf(choices + used, sizeof choices - used, "%s%s", used ? ", " : "",
                       row->words[*field]);
    }
    return fail(self, "%s must be one of %s; not '%s'", source, choices, quote(value).text);
}

static bool store(reader *self, const option_row *row, const char *source, const char *text) {
    void *field = (char *)self->chosen + row->offset;
    span value = span_trim(span_of(text));
    uint64_t whole;
    double seconds;
    switch (row->type) {
    case OPTION_TEXT:
        *(const char **)field = text;
        return value.length || fail(self, "%s needs a value", source);
    case OPTION_KEYWORD:
        return store_keyword(self, row, source, value, field);
    case OPTION_WHOLE:
        if (!span_to_integer(value, &whole) || (double)whole < row->least ||
            (double)whole > row->most)
            break;
        *(unsigned *)field = (unsigned)whole;
        return true;
    case OPTION_SECONDS:
        if (!span_to_decimal(value, &seconds) || seconds < row->least || seconds > row->most)
            break;
        *(double *)field = seconds;
        return true;
    }
    return fail(self, "%s must be a %s from %.10g to %.10g, not '%s'", source,
                row->type == OPTION_WHOLE ? "whole number" : "number of seconds", row->least,
                row->most, quote(value).text);
}

// Kubernetes sets NQUEENS_PORT=tcp://... for a service named nqueens; that is no choice of port.
static const char *from_environment(const char *variable) {
    const char *value = getenv(variable);
    bool is_injected =
        value && strcmp(variable, "NQUEENS_PORT") == 0 && strncmp(value, "tcp://", 6) == 0;
    return value && *value && !is_injected ? value : NULL;
}

static bool resolve(reader *self, size_t index) {
    const option_row *row = &option_rows[index];
    char source[64];
    if (self->flags[index]) {
        (void)snprintf(source, sizeof source, "--%s", row->name);
        return store(self, row, source, self->flags[index]);
    }
    (void)snprintf(source, sizeof source, "NQUEENS_%s", row->name);
    for (char *letter = source; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    if (!from_environment(source) && strcmp(row->name, "port") == 0)
        (void)snprintf(source, sizeof source, "PORT");
    const char *value = from_environment(source);
    if (!value)
        value = row->fallback;
    return !value || store(self, row, source, value);
}

static bool read_board_size(reader *self) {
    uint64_t n;
    if (!self->operand)
        return fail(self, "count needs the board's size, as in: nqueens count 12");
    if (!span_to_integer(span_of(self->operand), &n) || n < 1 || n > NQ_MAX_COUNT_N)
        return fail(self, "N must be a whole number from 1 to %u, not '%s'", NQ_MAX_COUNT_N,
                    quote(span_of(self->operand)).text);
    self->chosen->n = (uint32_t)n;
    return true;
}

static bool fit_machine(reader *self) {
    options *chosen = self->chosen;
    cgroup_limits limits = cgroup_limits_read("");
    chosen->cpus = usable_cpus(limits);
    if (!chosen->threads)
        chosen->threads = chosen->cpus;
    if (!chosen->memory_mib)
        chosen->memory_mib =
            (unsigned)fmax(1, fmin(DEFAULT_MEMORY_MIB, limits.memory_bytes / (2 << 20)));
    if (chosen->kernel == NQ_KERNEL_AUTO)
        chosen->kernel = nq_best_kernel();
    return nq_kernel_available(chosen->kernel) ||
           fail(self, "this CPU lacks the %s kernel; its best is %s",
                nq_kernel_name(chosen->kernel), nq_kernel_name(nq_best_kernel()));
}

// Lowering --max-timeout alone also lowers the default deadline, but a named one must fit.
static bool fit_timeout(reader *self) {
    options *chosen = self->chosen;
    bool named = from_environment("NQUEENS_TIMEOUT") != NULL;
    for (size_t row = 0; row < option_row_count; row++)
        named |= self->flags[row] && option_rows[row].offset == offsetof(options, timeout_s);
    if (named && chosen->timeout_s > chosen->max_timeout_s)
        return fail(self, "--timeout (%g) must not pass --max-timeout (%g)", chosen->timeout_s,
                    chosen->max_timeout_s);
    chosen->timeout_s = fmin(chosen->timeout_s, chosen->max_timeout_s);
    return true;
}

command_line_result options_read(int count, char *const *arguments, options *chosen,
                                 char error[OPTIONS_ERROR_SIZE]) {
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0)
            return OPTIONS_HELP;
        if (strcmp(arguments[i], "--version") == 0)
            return OPTIONS_VERSION;
    }
    *chosen = (options){.command = COMMAND_SERVE};
    reader self = {.chosen = chosen, .error = error};
    bool good = read_arguments(&self, count, arguments);
    for (size_t row = 0; good && row < option_row_count; row++)
        good = !applies(&self, row) || resolve(&self, row);
    good = good && (chosen->command != COMMAND_COUNT || read_board_size(&self));
    return good && fit_timeout(&self) && fit_machine(&self) ? OPTIONS_RUN : OPTIONS_BAD;
}
