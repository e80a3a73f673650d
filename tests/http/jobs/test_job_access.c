// Who may use /jobs.
#include "jobs/job_support.h"

#include <unistd.h>

#define TOKEN "s3cret-Token"

static const http_reply *list_with(const test_server *server, word_list headers) {
    return send_request(server, (http_request){.target = "/jobs", .headers = headers});
}

static void needs_the_token_on_every_route(void **state) {
    test_server *server = serve_with("--token", TOKEN);
    const http_reply *refusals[] = {
        get(server, "/jobs"),          post(server, "/jobs", "n=0"),
        get(server, "/jobs/x"),        get(server, "/jobs/x/units"),
        delete_job(server, "/jobs/x"), get(server, "/jobs?token=" TOKEN)};
    for (size_t i = 0; i < LENGTH(refusals); i++) {
        assert_error(refusals[i], 401, "unauthorized");
        assert_header(refusals[i], "WWW-Authenticate", "Bearer");
    }
    assert_json(get_ok(server, "/solve?n=8"), "count", "92");
    assert_status(send_request(server, (http_request){.method = "OPTIONS", .target = "/jobs"}),
                  204);
    server_stop(server);
    assert_null(strstr(process_errors(server->process), TOKEN));
}

static void takes_only_the_exact_token(void **state) {
    test_server *server = server_start(NULL, WORDS("NQUEENS_TOKEN=" TOKEN));
    word_list wrong = WORDS("Bearer", "Bearer s3cret-Toke", "Bearer s3cret-token",
                            "Bearer " TOKEN "n", "Bearer " TOKEN TOKEN, "Basic " TOKEN, TOKEN);
    for (; *wrong; wrong++) {
        const http_reply *reply = list_with(server, WORDS(text("Authorization: %s", *wrong)));
        assert_error(reply, 401, "unauthorized");
        assert_null(strstr(reply->body, "s3cret"));
    }
    assert_status(list_with(server, WORDS("Authorization: bearer  " TOKEN)), 200);
    assert_status(list_with(server, WORDS("Authorization: Bearer " TOKEN, "Host: queens.example",
                                          "Origin: https://other.example")),
                  200);
    server_stop(server);
    assert_null(strstr(process_errors(server->process), "s3cret"));
}

static void without_a_token_needs_a_loopback_host(void **state) {
    word_list good = WORDS("localhost", "LocalHost:8080", "127.0.0.1", "127.8.9.10:1", "[::1]",
                           "[::1]:8080", "[0:0:0:0:0:0:0:1]");
    word_list bad = WORDS("queens.example", "localhost.example", "127.0.0.1.example", "xlocalhost",
                          "localhost:80.example", "localhost:80@queens.example",
                          "localhost:", "a.localhost", "0.0.0.0", "128.0.0.1", "127.1", "[::]",
                          "[::1", "[::1]x", "[]", "[", "::1", "[127.0.0.1]", ":80");
    for (; *good; good++)
        assert_status(list_with(shared_server(), WORDS(text("Host: %s", *good))), 200);
    for (; *bad; bad++) {
        const http_reply *reply = list_with(shared_server(), WORDS(text("Host:%s", *bad)));
        assert_error(reply, 403, "forbidden");
        assert_detail(reply, "--token");
    }
    int without_host = raw_connect(shared_server());
    raw_send(without_host, "GET /jobs HTTP/1.0\r\n\r\n");
    assert_contains(raw_read_until(without_host, "\r\n"), " 403 ");
    close(without_host);
}

static void without_a_token_needs_its_own_origin(void **state) {
    const char *host = "Host: localhost:8080";
    assert_status(list_with(shared_server(), WORDS(host, "Origin: http://localhost:8080")), 200);
    word_list bad =
        WORDS("null", "http://localhost", "http://localhost:8081", "http://localhost:808",
              "http://localhost:80800", "https://localhost:8080", "localhost:8080",
              "http://127.0.0.1:8080", "http://localhost:8080.example");
    for (; *bad; bad++) {
        http_request form = {
            .target = "/jobs", .body = "n=8", .headers = WORDS(host, text("Origin: %s", *bad))};
        assert_error(send_request(shared_server(), form), 403, "forbidden");
    }
    assert_json(get_ok(shared_server(), "/jobs"), "jobs", "[]");
}

static void without_a_token_needs_to_listen_on_loopback(void **state) {
    test_server *server = serve_with("--host", "0.0.0.0");
    const http_reply *reply = get(server, "/jobs");
    assert_error(reply, 403, "forbidden");
    assert_detail(reply, "listens beyond loopback");
    server_stop(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(needs_the_token_on_every_route),
        cmocka_unit_test(takes_only_the_exact_token),
        cmocka_unit_test(without_a_token_needs_a_loopback_host),
        cmocka_unit_test(without_a_token_needs_its_own_origin),
        cmocka_unit_test(without_a_token_needs_to_listen_on_loopback),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
