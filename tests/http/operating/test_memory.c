// --memory bounds the real process. `scripts/bench soak` runs the mixed load for ten minutes.
#include <unistd.h>

#include "inspect.h"

static long peak_mib(const test_server *server) {
    return process_status_number(server->process, "VmHWM") / 1024;
}

// Nearly 16 MB of distinct blocked squares, as JSON pairs.
static const char *huge_array(void) {
    char *body = scratch_memory(16000100),
         *end = stpcpy(body, "{\"n\":5000,\"mode\":\"one\",\"blocked\":[");
    for (int square = 0; end - body < 16000000; square++)
        end += sprintf(end, "[%d,%d],", 1 + square % 5000, 1 + square / 5000 * 7 + square % 7);
    stpcpy(end - 1, "]}");
    return body;
}

// Sends them all at once, and returns how many were answered with 200. The rest must be 503.
static int answered(const test_server *server, http_request request, size_t times) {
    transfer *pending[64];
    for (size_t i = 0; i < times; i++)
        pending[i] = begin_request(server, request);
    int count = 0;
    for (size_t i = 0; i < times; i++) {
        const http_reply *reply = finish_request(pending[i]);
        if (reply->status != 200)
            assert_error(reply, 503, "overloaded");
        count += reply->status == 200;
    }
    return count;
}

static void many_large_uploads_stay_within_the_budget(void **state) {
    test_server *server = serve_with("--threads", "2", "--memory", "256");
    http_request upload = {.target = "/solve?cache=false", .body = huge_array()};
    assert_status(send_request(server, upload), 200);
    assert_in_range(peak_mib(server), 16, 100); // a cJSON tree of it would take 300 MiB
    assert_true(answered(server, upload, 24) > 0);
    assert_in_range(peak_mib(server), 16, 319);
    assert_true(metric(server, "memory_used_bytes") < 100000);
    server_stop(server);
}

static void unread_replies_and_solver_state_are_in_the_budget(void **state) {
    test_server *server = serve_with("--threads", "2", "--memory", "64");
    int clients[24];
    for (size_t i = 0; i < LENGTH(clients); i++)
        clients[i] = raw_get(server, text("/solve?n=1000000&mode=one&seed=%zu", i));
    int refused = 0;
    for (size_t i = 0; i < LENGTH(clients); i++)
        refused += strstr(raw_read_until(clients[i], "\r\n\r\n"), "HTTP/1.1 503") != NULL;
    assert_in_range(refused, 1, LENGTH(clients) - 1);
    assert_json(get_ok(server, "/solve?n=8"), "count", "92");
    assert_in_range(peak_mib(server), 8, 80);
    for (size_t i = 0; i < LENGTH(clients); i++)
        close(clients[i]);
    server_stop(server);
}

static void what_can_never_fit_is_not_told_to_try_again(void **state) {
    test_server *server = serve_with("--threads", "2", "--memory", "4");
    const http_reply *refusals[] = {
        get(server, "/solve?n=1000000&mode=one"),
        get(server, "/solve?n=14&mode=all"),
        post(server, "/verify", text("1%s", repeated(",1", 999999))),
    };
    for (size_t i = 0; i < LENGTH(refusals); i++) {
        assert_error(refusals[i], 422, "too-expensive");
        assert_detail(refusals[i], "4 MiB");
        assert_null(reply_header(refusals[i], "Retry-After"));
    }
    for (word_list header = WORDS("Expect: 100-continue", "Transfer-Encoding: chunked"); *header;
         header++) {
        http_request upload = {
            .target = "/verify", .body = repeated(" ", 3 << 20), .headers = WORDS(*header)};
        const http_reply *reply = send_request(server, upload);
        assert_error(reply, 413, "too-large");
        assert_detail(reply, "--memory");
    }
    server_stop(server);
}

// On an idle server only the cache can be in a request's way.
static void trying_again_works_where_it_is_advised(void **state) {
    test_server *server = serve_with("--threads", "1", "--memory", "8");
    int advised = 0, status = 200;
    for (int n = 50000; status == 200; n += n / 10) {
        for (int seed = 0; metric(server, "cache_bytes") < 1.8e6; seed++)
            get_ok(server, "/solve?n=20000&mode=one&seed=%d", seed);
        const char *target = text("/solve?n=%d&mode=one&cache=false", n);
        status = get(server, "%s", target)->status;
        advised += status == 503;
        if (status == 503)
            status = get(server, "%s", target)->status;
    }
    assert_int_equal(status, 422);
    assert_true(advised > 0);
    server_stop(server);
}

static void mixed_round(const test_server *server, int round) {
    const char *const targets[] = {
        "/solve?n=9&cache=false&mode=all", "/solve?n=0",      "/solutions?n=7", "/trace?n=6",
        "/verify?solution=1,2,3",          "/board.svg?n=20", "/nowhere",
    };
    for (size_t i = 0; i < LENGTH(targets); i++)
        get(server, "%s", targets[i]);
    int client = raw_get(server, round % 2 ? "/solutions?n=15" : ENDLESS_COUNT);
    get_ok(server, "/health");
    close(client);
}

static void mixed_load_leaves_nothing_behind(void **state) {
    test_server *server = serve_with("--threads", "2", "--log", "off", NO_DEADLINE);
    int descriptors = open_descriptors(server);
    double unused = metric(server, "memory_used_bytes");
    for (int round = 0; round < 100; round++)
        mixed_round(server, round);
    assert_becomes_idle(server);
    await_metric(server, "connections", 1);
    assert_in_range(open_descriptors(server), descriptors, descriptors + 1);
    await_metric(server, "memory_used_bytes", unused);
    server_stop(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_large_uploads_stay_within_the_budget),
        cmocka_unit_test(unread_replies_and_solver_state_are_in_the_budget),
        cmocka_unit_test(what_can_never_fit_is_not_told_to_try_again),
        cmocka_unit_test(trying_again_works_where_it_is_advised),
        cmocka_unit_test(mixed_load_leaves_nothing_behind),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
