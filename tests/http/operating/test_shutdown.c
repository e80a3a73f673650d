#include <signal.h>
#include <unistd.h>

#include "inspect.h"

static void begin_draining(test_server *server, int signal) {
    process_signal(server->process, signal);
    await_metric(server, "draining", 1);
}

static void expect_exit(test_server *server) {
    server->stopped = true;
    assert_int_equal(process_wait(server->process), 0);
}

static void running_requests_finish_and_new_ones_are_refused(void **state) {
    test_server *server = serve_with("--threads", "1", "--drain", "1000", NO_DEADLINE);
    int idle = raw_connect(server), blocker = raw_get(server, "/solve?n=17&mode=2d");
    await_metric(server, "requests_in_pool", 1);
    const char *target = text("/solve?n=%d&mode=1d", SANITIZED ? 12 : 13);
    transfer *running = begin_request(server, (http_request){.target = target});
    await_metric(server, "requests_in_pool", 2);
    begin_draining(server, SIGTERM);
    assert_error(get(server, "/ready"), 503, "unavailable");
    get_ok(server, "/health");
    const http_reply *late = get(server, "/solve?n=8");
    assert_error(late, 503, "unavailable");
    assert_header(late, "Retry-After", "1");
    close(blocker);
    assert_json(finish_request(running), "count", SANITIZED ? "14200" : "73712");
    expect_exit(server); // long before the drain's end, and despite the idle connection
    close(idle);
}

static void what_outlasts_the_drain_is_refused_or_cut(void **state) {
    test_server *server = serve_with("--threads", "2", "--drain", "0.3", NO_DEADLINE);
    transfer *stream =
        begin_request(server, (http_request){.target = "/solutions?n=22", .may_break = true});
    int unread = raw_get(server, "/solutions?n=15&format=board"), uploading = raw_connect(server);
    raw_read_until(unread, "]]\n");
    assert_true(raw_send(uploading,
                         "POST /solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"));
    await_metric(server, "streams", 2);
    transfer *counts[3];
    for (size_t i = 0; i < 3; i++)
        counts[i] = begin_request(server, (http_request){.target = ENDLESS_COUNT});
    await_metric(server, "requests_shared_total", 2);
    process_signal(server->process, SIGINT);
    for (size_t i = 0; i < 3; i++)
        assert_error(finish_request(counts[i]), 503, "unavailable");
    const http_reply *cut = finish_request(stream);
    assert_true(cut->status == 503 || !cut->complete);
    expect_exit(server);
    close(unread), close(uploading);
}

static void a_second_signal_ends_the_drain(void **state) {
    test_server *server = serve_with("--drain", "1000", NO_DEADLINE);
    transfer *endless = begin_request(server, (http_request){.target = ENDLESS_COUNT});
    await_metric(server, "requests_in_pool", 1);
    begin_draining(server, SIGINT);
    process_signal(server->process, SIGINT);
    assert_error(finish_request(endless), 503, "unavailable");
    expect_exit(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_requests_finish_and_new_ones_are_refused),
        cmocka_unit_test(what_outlasts_the_drain_is_refused_or_cut),
        cmocka_unit_test(a_second_signal_ends_the_drain),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
