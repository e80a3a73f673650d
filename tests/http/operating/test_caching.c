// Cache-Control, ETag and 304. test_proxy.c has them through nginx.
#include <unistd.h>

#include "inspect.h"

static const http_reply *get_unless(const char *target, const char *tags) {
    return send_request(
        shared_server(),
        (http_request){.target = target, .headers = WORDS(text("If-None-Match: %s", tags))});
}

static const char *tag_of(const char *target, const char *policy) {
    const http_reply *full = get_ok(shared_server(), "%s", target);
    assert_header(full, "Cache-Control", policy);
    assert_header(full, "ETag", "\"");
    const char *tag = reply_header(full, "ETag");
    const http_reply *unchanged = get_unless(target, text("\"other\", %s", tag));
    assert_status(unchanged, 304);
    assert_header(unchanged, "ETag", tag);
    assert_header(unchanged, "Cache-Control", policy);
    const char *length = reply_header(unchanged, "Content-Length");
    assert_true(!length || strtoul(length, NULL, 10) == full->body_size);
    return tag;
}

static void answers_may_be_kept_and_revalidated(void **state) {
    const char *other_tag = "W/\"other\"";
    for (word_list target =
             WORDS("/solve?n=8", "/solve?n=9", "/solve?n=8&limit=2", "/solve?n=99&mode=one",
                   "/solutions?n=6", "/verify?solution=1,2", "/board.svg?n=4", "/trace?n=4",
                   "/heatmap?n=6", "/puzzle?n=8&seed=1", "/solve?n=8&mode=random&seed=1",
                   "/solve?n=8&mode=estimate&samples=9");
         *target; target++) {
        assert_status(get_unless(*target, other_tag), 200);
        other_tag = tag_of(*target, "public, max-age=");
        assert_memory_equal(other_tag, "W/", 2);
    }
    assert_status(get_unless("/solve?n=8", "*"), 304);
}

static void replicas_agree_and_a_304_computes_nothing(void **state) {
    test_server *replica = serve_with("--threads", "1");
    const char *tag = reply_header(get_ok(shared_server(), "/solve?n=12"), "ETag");
    http_request request = {.method = "HEAD",
                            .target = "/solve?n=12",
                            .headers = WORDS(text("If-None-Match: %s", tag))};
    assert_status(send_request(replica, request), 304);
    assert_true(metric(replica, "cache_misses_total") == 0);
}

static void files_are_revalidated_by_their_contents(void **state) {
    const char *other_tag = "\"other\"";
    for (word_list target = WORDS("/", "/web/main.js", "/openapi.yaml", "/openapi.json"); *target;
         target++) {
        assert_status(get_unless(*target, other_tag), 200);
        other_tag = tag_of(*target, "no-cache");
        assert_status(get_unless(*target, text("W/%s", other_tag)), 304);
    }
}

static void no_bytes_follow_a_304(void **state) {
    for (word_list target = WORDS("/", "/solve?n=8"); *target; target++) {
        int client = raw_connect(shared_server());
        assert_true(raw_send(client, text("GET %s HTTP/1.1\r\nHost: localhost\r\nIf-None-Match: "
                                          "*\r\nConnection: close\r\n\r\n",
                                          *target)));
        const char *all = raw_read_until(client, NULL);
        assert_contains(all, "HTTP/1.1 304");
        assert_string_equal(strstr(all, "\r\n\r\n"), "\r\n\r\n");
        close(client);
    }
}

static void assert_not_storable(const http_reply *reply) {
    assert_int_not_equal(reply->status, 304);
    assert_header(reply, "Cache-Control", "no-store");
    assert_null(reply_header(reply, "ETag"));
}

static void nothing_else_may_be_kept(void **state) {
    for (word_list target = WORDS("/solve?n=8&cache=false", "/solve?n=6&mode=2d",
                                  "/solve?n=8&mode=random", "/puzzle?n=8", "/solve?n=0", "/nowhere",
                                  "/health", "/ready", "/metrics", "/jobs", "/web/none.js");
         *target; target++)
        assert_not_storable(get_unless(*target, "*"));
    assert_not_storable(post(shared_server(), "/solve", "n=8"));
    // These are found only once the work runs.
    assert_not_storable(get(shared_server(), "/solve?n=8&queens=1:1,2:2"));
    assert_not_storable(get(shared_server(), "/solve?n=27"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_may_be_kept_and_revalidated),
        cmocka_unit_test(replicas_agree_and_a_304_computes_nothing),
        cmocka_unit_test(files_are_revalidated_by_their_contents),
        cmocka_unit_test(no_bytes_follow_a_304),
        cmocka_unit_test(nothing_else_may_be_kept),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
