// Clients that hold a connection and do little with it.
#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "inspect.h"

static void trickle_until_closed(int connection) {
    double deadline = seconds_now() + MAX_WAIT_SECONDS;
    while (raw_send(connection, "a") && !raw_closes(connection, 0.2))
        assert_true(seconds_now() < deadline);
    close(connection);
}

static void slow_and_idle_clients_are_closed(void **state) {
    test_server *server = serve_with("--client-timeout", "1");
    int silent = raw_connect(server), kept_alive = raw_get(server, "/health");
    int unread = raw_get(server, "/solve?n=13&mode=all&format=board");
    int unread_stream = raw_get(server, "/solutions?n=15&format=board");
    int refused = raw_connect(server);
    assert_true(raw_send(
        refused, "POST /solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n"));
    const char *const openings[] = {
        "GET /solve?n=",
        "GET /health HTTP/1.1\r\nX-Slow: ",
        "POST /solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n\r\n",
    };
    for (size_t i = 0; i < LENGTH(openings); i++) {
        int slow = raw_connect(server);
        assert_true(raw_send(slow, openings[i]));
        trickle_until_closed(slow);
    }
    await_metric(server, "requests_total{route=\"/solve\",status=\"200\"}", 1);
    await_metric(server, "streams", 0);
    await_metric(server, "connections", 1);
    assert_true(metric(server, "memory_used_bytes") < 100000);
    close(silent), close(kept_alive), close(unread), close(unread_stream), close(refused);
    server_stop(server);
}

static void waiting_for_an_answer_is_not_idling(void **state) {
    test_server *server = serve_with("--client-timeout", "1", NO_DEADLINE);
    int waiting = raw_get(server, ENDLESS_COUNT);
    assert_false(raw_closes(waiting, 2));
    close(waiting);
    server_stop(server);
}

// Each client sends one of the two openings, and then neither sends nor reads.
static void assert_room_is_made(const char *one_opening, const char *other_opening) {
    // These options leave 161 slots.
    test_server *server =
        serve_with("--threads", "1", "--queue", "0", "--memory", "16", "--client-timeout", "1000");
    int before = open_descriptors(server), idle[300];
    for (size_t i = 0; i < LENGTH(idle); i++) {
        idle[i] = raw_connect(server);
        raw_send(idle[i], i % 2 ? one_opening : other_opening);
    }
    assert_json(get_ok(server, "/solve?n=8"), "count", "92");
    for (size_t i = 0; i < LENGTH(idle); i++)
        close(idle[i]);
    await_metric(server, "connections", 1);
    assert_in_range(open_descriptors(server), before, before + 1);
    server_stop(server);
}

static void idle_connections_make_room_for_new_ones(void **state) {
    assert_room_is_made("", "GET /health HTTP/1.1\r\n");
}

static void unread_replies_make_room_for_new_connections(void **state) {
    const char *many = repeated("GET /openapi.yaml HTTP/1.1\r\nHost: localhost\r\n\r\n", 200);
    assert_room_is_made(many, many);
}

static void a_cut_stream_never_looks_complete(void **state) {
    test_server *server = serve_with("--max-timeout", "1");
    const http_reply *chunked =
        send_request(server, (http_request){.target = "/solutions?n=24", .may_break = true});
    assert_int_equal(chunked->status, 200);
    assert_false(chunked->complete);

    // HTTP/1.0 ends a body by closing, so only a reset can tell that it is not whole.
    const char *const targets[] = {"/solutions?n=24", "/solutions?n=6"};
    for (size_t whole = 0; whole < LENGTH(targets); whole++) {
        int old = raw_connect(server);
        assert_true(raw_send(old, text("GET %s HTTP/1.0\r\n\r\n", targets[whole])));
        char block[65536];
        ssize_t size;
        while ((size = read(old, block, sizeof block)) > 0)
            continue;
        assert_true(whole ? size == 0 : size < 0 && errno == ECONNRESET);
        close(old);
    }
    server_stop(server);
}

// As Python's urllib does.
static void a_client_that_sends_all_before_it_reads_gets_its_413(void **state) {
    test_server *server = serve_with("--threads", "1");
    int client = raw_connect(server);
    assert_true(raw_send(
        client,
        text("POST /verify HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", 17 << 20)));
    const char *mebibyte = repeated("1,", 1 << 19);
    for (int i = 0; i < 17; i++)
        assert_true(raw_send(client, mebibyte));
    assert_contains(raw_read_until(client, NULL), "HTTP/1.1 413");
    close(client);
    await_metric(server, "connections", 1);
    server_stop(server);
}

static void a_query_with_thousands_of_arguments_is_answered(void **state) {
    int client = raw_get(shared_server(), text("/solve?%sn=8", repeated("_&", 5000)));
    raw_read_until(client, "\"count\":92");
    close(client);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_and_idle_clients_are_closed),
        cmocka_unit_test(waiting_for_an_answer_is_not_idling),
        cmocka_unit_test(idle_connections_make_room_for_new_ones),
        cmocka_unit_test(unread_replies_make_room_for_new_connections),
        cmocka_unit_test(a_cut_stream_never_looks_complete),
        cmocka_unit_test(a_client_that_sends_all_before_it_reads_gets_its_413),
        cmocka_unit_test(a_query_with_thousands_of_arguments_is_answered),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
