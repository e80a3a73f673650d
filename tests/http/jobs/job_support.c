#include "jobs/job_support.h"

#include <inttypes.h>

#include "support/published.h"

static const double POLL_S = 0.02;

static const char *published_count(int n, bool unique) {
    assert_in_range(n, 1, LAST_PUBLISHED);
    return text("%" PRIu64, (unique ? UNIQUE_SOLUTIONS : ALL_SOLUTIONS)[n]);
}

const char *start_job(const test_server *server, int n, bool unique) {
    const http_reply *reply = post(server, "/jobs", text("n=%d&unique=%d", n, unique));
    assert_status(reply, 202);
    return text("/%s", reply_header(reply, "Location"));
}

const http_reply *delete_job(const test_server *server, const char *path) {
    return send_request(server, (http_request){.method = "DELETE", .target = path});
}

typedef struct {
    const char *field, *json, *part;
    double least;
} condition;

static bool holds(const http_reply *job, condition wanted) {
    const char *value = json_text(job, wanted.field);
    return wanted.json   ? strcmp(value, quoted(wanted.json)) == 0
           : wanted.part ? strstr(value, wanted.part) != NULL
                         : strtod(value, NULL) >= wanted.least;
}

static const http_reply *await(const test_server *server, const char *path, condition wanted) {
    double deadline = seconds_now() + MAX_WAIT_SECONDS;
    for (;; sleep_seconds(POLL_S)) {
        const http_reply *job = get_ok(server, "%s", path);
        if (holds(job, wanted))
            return job;
        const char *state = json_string(job, "state");
        if (seconds_now() > deadline || !strcmp(state, "done") || !strcmp(state, "failed"))
            fail_reply(job, "%s never became what the test waits for", wanted.field);
    }
}

const http_reply *await_field(const test_server *server, const char *path, const char *field,
                              const char *expected) {
    return await(server, path, (condition){field, .json = expected});
}

const http_reply *await_number(const test_server *server, const char *path, const char *field,
                               double least) {
    return await(server, path, (condition){field, .least = least});
}

const http_reply *await_detail(const test_server *server, const char *path, const char *part) {
    return await(server, path, (condition){"detail", .part = part});
}

static void assert_units_add_up(const test_server *server, const char *path, const char *count) {
    const http_reply *page = get_ok(server, "%s/units?limit=10000", path);
    int units = json_length(page, "units");
    assert_int_equal(units, json_number(page, "units_total"));
    unsigned long long total = 0;
    for (int unit = 0; unit < units; unit++) {
        assert_int_equal(json_number(page, text("units.%d.unit", unit)), unit);
        total += strtoull(json_string(page, text("units.%d.sum", unit)), NULL, 10);
    }
    static const char rule[] = "count = (sum of all unit sums) / ";
    assert_contains(json_string(page, "rule"), rule);
    unsigned long long divisor = strtoull(json_string(page, "rule") + strlen(rule), NULL, 10);
    assert_int_equal(total, strtoull(count, NULL, 10) * divisor);
}

const http_reply *await_count(const test_server *server, const char *path) {
    const http_reply *job = await_field(server, path, "state", "'done'");
    const char *count =
        published_count((int)json_number(job, "n"), cJSON_IsTrue(json_at(job, "unique")));
    assert_string_equal(json_string(job, "count_text"), count);
    assert_json(job, "count", count);
    assert_units_add_up(server, path, count);
    double units = 0;
    for (int i = 0; i < json_length(job, "workers"); i++)
        units += json_number(job, text("workers.%d.units", i));
    assert_int_equal(units, json_number(job, "units_total"));
    return job;
}

const cJSON *worker_named(const http_reply *job, const char *name) {
    for (int i = 0; i < json_length(job, "workers"); i++)
        if (strcmp(json_string(job, text("workers.%d.name", i)), name) == 0)
            return json_at(job, text("workers.%d", i));
    return NULL;
}

void await_idle(const process *child) {
    for (double deadline = seconds_now() + MAX_WAIT_SECONDS; seconds_now() < deadline;) {
        double before = process_cpu_seconds(child);
        sleep_seconds(0.4);
        if (process_cpu_seconds(child) < before + 0.015)
            return;
    }
    fail_msg("the process never came to rest");
}
