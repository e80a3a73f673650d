// The routes under /jobs, on one machine.
#include "jobs/job_support.h"

#include <unistd.h>

static void counts_and_describes_itself(void **state) {
    test_server *server = shared_server();
    const http_reply *started = post_json(server, "/jobs", "{\"n\":15}");
    assert_status(started, 202);
    const char *path = text("/jobs/%s", json_string(started, "id"));
    assert_string_equal(reply_header(started, "Location"), path + 1);
    assert_json(started, "count", "null");
    assert_json(started, "count_text", "null");

    const http_reply *done = await_count(server, path);
    assert_json(done, "progress", "1");
    assert_json(done, "eta_s", "0");
    assert_json(done, "detail", "null");
    assert_json(done, "units_done", json_text(done, "units_total"));
    assert_json(done, "workers.0.name", "'server'");
    assert_true(json_number(done, "cpu_ms") > 0 && json_number(done, "elapsed_ms") > 0);
    assert_int_equal(strlen(json_string(done, "created_at")), strlen("2026-01-31T09:30:00Z"));
    assert_header(done, "Cache-Control", "no-store");
}

static void counts_small_and_unique_boards(void **state) {
    const int sizes[] = {1, 2, 3, 8};
    for (size_t i = 0; i < 2 * LENGTH(sizes); i++)
        await_count(shared_server(), start_job(shared_server(), sizes[i / 2], i % 2));
}

static void has_one_job_for_each_problem(void **state) {
    test_server *server = serve_with("--threads", "1");
    const char *path = start_job(server, 12, true);
    const http_reply *again[] = {post(server, "/jobs?n=12&unique=true", ""),
                                 post(server, "/jobs", "{\"n\":12,\"unique\":true}")};
    for (size_t i = 0; i < LENGTH(again); i++) {
        assert_status(again[i], 200);
        assert_string_equal(reply_header(again[i], "Location"), path + 1);
    }
    assert_string_not_equal(start_job(server, 12, false), path);

    assert_status(delete_job(server, path), 204);
    assert_error(get(server, "%s", path), 404, "not-found");
    assert_error(get(server, "%s/units", path), 404, "not-found");
    assert_error(delete_job(server, path), 404, "not-found");
    assert_string_not_equal(start_job(server, 12, true), path);
}

static void refuses_bad_requests(void **state) {
    test_server *server = shared_server();
    const char *const bodies[] = {"", "n=0", "n=30", "n=8.5", "n=4294967304"};
    for (size_t i = 0; i < LENGTH(bodies); i++)
        assert_invalid(post(server, "/jobs", bodies[i]), "n");
    assert_invalid(post(server, "/jobs", "n=8&unique=maybe"), "unique");
    assert_invalid(post(server, "/jobs", "n=8&queens=1:1"), "queens");
    assert_error(post_json(server, "/jobs", "{\"n\":"), 400, "invalid-body");
    assert_invalid(get(server, "/jobs?limit=0"), "limit");
    assert_invalid(get(server, "/jobs?cursor=broken"), "cursor");
    assert_error(get(server, "/jobs/%%00%%ff'--"), 404, "not-found");
    assert_error(get(server, "/jobs/%s", repeated("a", 5000)), 404, "not-found");
    assert_header(delete_job(server, "/jobs"), "Allow", "GET, HEAD, POST");
}

static void pages_through_jobs_despite_deletions(void **state) {
    test_server *server = serve_with("--threads", "1");
    assert_json(get_ok(server, "/jobs"), "jobs", "[]");
    const char *first = start_job(server, 3, false);
    start_job(server, 1, false);
    start_job(server, 2, false);
    const http_reply *page = get_ok(server, "/jobs?limit=2");
    assert_int_equal(json_length(page, "jobs"), 2);
    assert_json(page, "jobs.0.n", "3");
    assert_header(page, "Link", json_string(page, "next_cursor"));
    assert_status(delete_job(server, first), 204);
    page = get_ok(server, "/jobs?limit=1&cursor=%s", json_string(page, "next_cursor"));
    assert_json(page, "jobs.0.n", "2");
    assert_json(page, "next_cursor", "null");
}

static void pages_through_units(void **state) {
    test_server *server = shared_server();
    const char *path = start_job(server, 15, true), *next = "", *last_cursor = NULL;
    int total = (int)json_number(await_count(server, path), "units_total"), seen = 0;
    while (next) {
        const http_reply *page = get_ok(server, "%s/units?limit=2&cursor=%s", path, next);
        for (int i = 0; i < json_length(page, "units"); i++)
            assert_int_equal(json_number(page, text("units.%d.unit", i)), seen++);
        assert_json(page, "plan_version", "1");
        last_cursor = next;
        next = cJSON_GetStringValue(json_at(page, "next_cursor"));
    }
    assert_int_equal(seen, total);
    assert_invalid(get(server, "/jobs?cursor=%s", last_cursor), "cursor");
}

static void answers_solve_until_it_is_deleted(void **state) {
    test_server *server = serve_with("--threads", "1");
    const char *path = start_job(server, 12, false);
    const http_reply *job = await_count(server, path), *solved = get_ok(server, "/solve?n=12");
    assert_json(solved, "count", "14200");
    assert_json(solved, "cached", "true");
    assert_json(solved, "cpu_ms", json_text(job, "cpu_ms"));
    word_list others = WORDS("cache=false", "unique=true", "blocked=1:1", "limit=1", "k=3");
    for (; *others; others++)
        assert_json(get_ok(server, "/solve?n=12&%s", *others), "cached", "false");
    assert_int_equal(metric(server, "jobs_done"), 1);
    assert_int_equal(metric(server, "job_units_total"), json_number(job, "units_total"));

    assert_status(delete_job(server, path), 204);
    assert_json(get_ok(server, "/solve?n=12"), "cached", "false");
}

static void runs_the_smallest_first_and_stops_when_deleted(void **state) {
    test_server *server = serve_with("--threads", "1");
    const char *large = start_job(server, ENDLESS_N + 1, false);
    const char *smaller = start_job(server, ENDLESS_N, false);
    assert_json(get_ok(server, "%s", large), "state", "'queued'");
    await_count(server, start_job(server, 12, false));
    assert_json(get_ok(server, "%s", smaller), "state", "'running'");
    assert_status(delete_job(server, smaller), 204);
    assert_json(get_ok(server, "%s", large), "state", "'running'");
    assert_status(delete_job(server, large), 204);
    await_idle(server->process);
}

static void holds_sixteen_unfinished_jobs(void **state) {
    test_server *server = serve_with("--threads", "1");
    const char *last = NULL;
    for (int i = 0; i < 16; i++)
        last = start_job(server, 22 + i / 2, i % 2);
    const http_reply *refused = post(server, "/jobs", "n=21");
    assert_error(refused, 503, "overloaded");
    assert_detail(refused, "16 jobs");
    assert_status(post(server, "/jobs", "n=22"), 200);
    assert_int_equal(metric(server, "jobs_unfinished"), 16);
    assert_status(delete_job(server, last), 204);
    start_job(server, 21, false);
    server_stop(server);
}

static void advances_and_answers_while_solving_is_full(void **state) {
    test_server *server = serve_with("--threads", "1", "--queue", "0", NO_DEADLINE);
    const char *endless = start_job(server, ENDLESS_N, false);
    assert_json(get_ok(server, "/solve?n=10"), "count", "724");
    assert_status(delete_job(server, endless), 204);

    int holder = raw_get(server, "/solve?n=16&mode=2d");
    await_metric(server, "requests_in_pool", 1);
    await_count(server, start_job(server, SANITIZED ? 12 : 16, false));
    assert_error(get(server, "/solve?n=9"), 503, "overloaded");
    close(holder);
    server_stop(server);
}

static void waits_for_memory(void **state) {
    test_server *server = serve_with("--threads", "1", "--memory", "1");
    const char *path = start_job(server, 24, false);
    assert_json(await_detail(server, path, "memory"), "count", "null");
    assert_true(metric(server, "memory_used_bytes") <= 1 << 20);
    server_stop(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_describes_itself),
        cmocka_unit_test(counts_small_and_unique_boards),
        cmocka_unit_test(has_one_job_for_each_problem),
        cmocka_unit_test(refuses_bad_requests),
        cmocka_unit_test(pages_through_jobs_despite_deletions),
        cmocka_unit_test(pages_through_units),
        cmocka_unit_test(answers_solve_until_it_is_deleted),
        cmocka_unit_test(runs_the_smallest_first_and_stops_when_deleted),
        cmocka_unit_test(holds_sixteen_unfinished_jobs),
        cmocka_unit_test(advances_and_answers_while_solving_is_full),
        cmocka_unit_test(waits_for_memory),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
