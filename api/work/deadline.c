#include "work/deadline.h"

#include <math.h>
#include <stdio.h>

// "3.5 hours" tells a person more than "12600 s".
static void describe_duration(double seconds, char *text, size_t size) {
    static const struct {
        double seconds;
        const char *name;
    } units[] = {{31557600, "years"}, {86400, "days"}, {3600, "hours"}, {60, "minutes"}, {1, "s"}};
    size_t unit = 0;
    while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds)
        unit++;
    (void)snprintf(text, size, "%.3g %s", seconds / units[unit].seconds, units[unit].name);
}

reply *refuse_too_expensive(const work *late, double estimated_s, double timeout_s,
                            double max_timeout_s) {
    char duration[48], detail[MAX_DETAIL];
    describe_duration(estimated_s, duration, sizeof duration);
    if (estimated_s < max_timeout_s)
        (void)snprintf(detail, sizeof detail,
                       "This would take about %s, and the deadline is %g s. Set timeout=%g, or %s.",
                       duration, timeout_s, fmin(ceil(2 * estimated_s), max_timeout_s), late->hint);
    else
        (void)snprintf(detail, sizeof detail,
                       "This would take about %s, and the longest timeout is %g s. Instead, %s.",
                       duration, max_timeout_s, late->hint);
    json object = error_begin(ERROR_TOO_EXPENSIVE, NULL, detail);
    json_add_decimal(&object, "estimated_s", estimated_s);
    return error_finish(ERROR_TOO_EXPENSIVE, &object);
}

reply *refuse_timed_out(const work *late, double timeout_s, double max_timeout_s,
                        bool server_was_busy) {
    (void)late;
    (void)server_was_busy;
    return refuse(ERROR_TIMED_OUT, NULL,
                  "No answer came within the deadline of %g s. Ask for less, or try again "
                  "when the server is less busy; /solve also takes a timeout of up to %g s.",
                  timeout_s, max_timeout_s);
}
