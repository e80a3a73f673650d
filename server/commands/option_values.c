#include "commands/option_values.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/output.h"
#include "process/machine.h"
#include "text/quote.h"

enum { DEFAULT_MEMORY_MIB = 1024 };

static bool store_keyword(const option_row *row, const char *source, span value, unsigned *field) {
    char choices[128] = "";
    for (*field = 0; row->words[*field]; ++*field) {
        if (span_is(value, row->words[*field]))
            return true;
        size_t used = strlen(choices);
        (void)snprintf(choices + used, sizeof choices - used, "%s%s", used ? ", " : "",
                       row->words[*field]);
    }
    return usage_error("%s must be one of %s; not '%s'", source, choices, quote(value).text);
}

static bool store_switch(const char *source, span value, bool *field) {
    *field = span_is(value, "true") || span_is(value, "1");
    return *field || span_is(value, "false") || span_is(value, "0") ||
           usage_error("%s must be true or false, not '%s'", source, quote(value).text);
}

static bool store(options *chosen, const option_row *row, const char *source, const char *text) {
    void *field = (char *)chosen + row->offset;
    span value = span_trim(span_of(text));
    uint64_t whole;
    double seconds;
    switch (row->type) {
    case OPTION_TEXT:
        *(const char **)field = text;
        return value.length || usage_error("%s needs a value", source);
    case OPTION_KEYWORD:
        return store_keyword(row, source, value, field);
    case OPTION_SWITCH:
        return store_switch(source, value, field);
    case OPTION_INTEGER:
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
    return usage_error("%s must be a %s from %.10g to %.10g, not '%s'", source,
                       row->type == OPTION_INTEGER ? "whole number" : "number of seconds",
                       row->least, row->most, quote(value).text);
}

// Kubernetes sets NQUEENS_PORT=tcp://... for a service named nqueens; that is no choice of port.
static const char *from_environment(const char *variable) {
    const char *value = getenv(variable);
    bool is_injected =
        value && strcmp(variable, "NQUEENS_PORT") == 0 && strncmp(value, "tcp://", 6) == 0;
    return value && *value && !is_injected ? value : NULL;
}

static bool resolve(options *chosen, const option_row *row, const char *flag_value) {
    char source[64];
    if (flag_value) {
        (void)snprintf(source, sizeof source, "--%s", row->name);
        return store(chosen, row, source, flag_value);
    }
    (void)snprintf(source, sizeof source, "NQUEENS_%s", row->name);
    for (char *letter = source; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    if (!from_environment(source) && strcmp(row->name, "port") == 0)
        (void)snprintf(source, sizeof source, "PORT");
    const char *value = from_environment(source);
    if (!value)
        value = row->fallback;
    return !value || store(chosen, row, source, value);
}

static bool fit_machine(options *chosen) {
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
           usage_error("this CPU lacks the %s kernel; its best is %s",
                       nq_kernel_name(chosen->kernel), nq_kernel_name(nq_best_kernel()));
}

// Lowering --max-timeout alone also lowers the default deadline, but a named one must fit.
static bool fit_timeout(options *chosen, const char *const *flags) {
    bool named = from_environment("NQUEENS_TIMEOUT") != NULL;
    for (size_t row = 0; row < option_row_count; row++)
        named |= flags[row] && option_rows[row].offset == offsetof(options, timeout_s);
    if (named && chosen->timeout_s > chosen->max_timeout_s)
        return usage_error("--timeout (%g) must not pass --max-timeout (%g)", chosen->timeout_s,
                           chosen->max_timeout_s);
    chosen->timeout_s = fmin(chosen->timeout_s, chosen->max_timeout_s);
    return true;
}

bool options_fill(options *chosen, unsigned option_set, const char *const flags[MAX_OPTION_ROWS]) {
    for (size_t i = 0; i < option_row_count; i++)
        if (option_rows[i].commands & option_set && !resolve(chosen, &option_rows[i], flags[i]))
            return false;
    return fit_timeout(chosen, flags) && fit_machine(chosen);
}
