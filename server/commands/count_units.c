#include "commands/count_units.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/unit_range.h"
#include "process/log.h"

enum { LINE_BYTES = 16 + NQ_COUNT_TEXT_SIZE };

static bool read_range(const char *text, uint32_t unit_count, unit_range_query *query) {
    if (!unit_count)
        return usage_error("this board's plan has no units");
    span rest = span_trim(span_of(text)), from = span_cut(&rest, '-');
    uint64_t first, last;
    if (!span_to_integer(from, &first) ||
        !span_to_integer(strchr(text, '-') ? rest : from, &last) || first > last ||
        last >= unit_count)
        return usage_error("--units must be A or A-B, within 0-%" PRIu32
                           " for this board; not '%s'",
                           unit_count - 1, quote(span_of(text)).text);
    query->first = (uint32_t)first;
    query->end = (uint32_t)last + 1;
    return true;
}

static int print_sums(foreground *runner, work *range) {
    foreground_watch_output(runner);
    int status;
    while (foreground_run(runner, range, &status)) {
        for (unit_sum next; unit_range_next(range, &next);) {
            char sum[NQ_COUNT_TEXT_SIZE], recount[NQ_COUNT_TEXT_SIZE], line[LINE_BYTES];
            if (strcmp(nq_count_text(next.sum, sum), nq_count_text(next.recount, recount)) != 0) {
                foreground_hide_bar(runner);
                return log_fatal("the two sums of unit %" PRIu32
                                 " differ: %s and %s. " DIFFERENCE_ADVICE,
                                 next.unit, sum, recount);
            }
            (void)snprintf(line, sizeof line, "%" PRIu32 " %s\n", next.unit, sum);
            output_status printed = foreground_print(runner, span_of(line));
            if (printed != OUTPUT_WRITTEN)
                return printed == OUTPUT_CLOSED ? EXIT_SUCCESS : EXIT_FAILURE;
        }
        if (!unit_range_continue(range))
            return EXIT_SUCCESS;
    }
    return status;
}

int count_units(foreground *runner, invocation *call, uint32_t n) {
    const options *chosen = &call->options;
    bool unique = parameter_flag(&call->given, PARAMETER_UNIQUE, false);
    if (call->given.refusal)
        return print_refusal(call->given.refusal);
    unit_range_query query = {
        .kernel = chosen->kernel, .threads = chosen->threads, .double_check = chosen->double_check};
    nq_status opened = nq_plan_open(NQ_PLAN_VERSION, n, unique, NULL, &query.plan);
    if (opened != NQ_OK)
        return print_refusal(refuse_for_status(opened));
    if (!read_range(chosen->units, nq_plan_unit_count(query.plan), &query)) {
        nq_plan_close(query.plan);
        return EXIT_REFUSED;
    }
    work *range = unit_range_create(query);
    int status = range ? print_sums(runner, range) : print_refusal(reply_out_of_memory());
    work_release(range);
    return status;
}
