// /solve: counts, the three algorithms, and the cache.
#include "reference.h"
#include "support/published.h"

#include <inttypes.h>

static void assert_count(const http_reply *reply, uint64_t count) {
    assert_json(reply, "count", text("%" PRIu64, count));
}

static void answers_as_the_readme_shows(void **state) {
    const http_reply *reply = get_ok(serve_with("--threads", "1"), "/solve?n=10");
    assert_header(reply, "Content-Type", "application/json");
    assert_contains(reply->body,
                    quoted("{'n':10,'mode':'count','algorithm':'fast','count':724,'elapsed_ms':"));
    assert_json(reply, "cached", "false");
    for (word_list absent = WORDS("solutions", "count_text", "next_cursor", "offset"); *absent;
         absent++)
        assert_json(reply, *absent, NULL);
}

static void gives_the_published_counts(void **state) {
    for (int n = 1; n <= (SANITIZED ? 15 : 18); n++)
        assert_count(get_ok(shared_server(), "/solve?n=%d", n), ALL_SOLUTIONS[n]);
}

static void gives_the_published_unique_counts(void **state) {
    for (int n = 1; n <= (SANITIZED ? 14 : 16); n++)
        assert_count(get_ok(shared_server(), "/solve?n=%d&unique=true", n), UNIQUE_SOLUTIONS[n]);
}

static void counts_alike_on_any_number_of_threads(void **state) {
    for (word_list threads = WORDS("1", "3", "8"); *threads; threads++) {
        test_server *server = serve_with("--threads", *threads);
        assert_count(get_ok(server, "/solve?n=13"), ALL_SOLUTIONS[13]);
        assert_count(get_ok(server, "/solve?n=14"), ALL_SOLUTIONS[14]);
        server_stop(server);
    }
}

static void keeps_concurrent_requests_apart(void **state) {
    transfer *pending[28];
    for (size_t i = 0; i < LENGTH(pending); i++) {
        const char *target = text("/solve?n=%zu&cache=%s", 14 - i % 14, i % 3 ? "true" : "false");
        pending[i] = begin_request(shared_server(), (http_request){.target = target});
    }
    for (size_t i = 0; i < LENGTH(pending); i++)
        assert_count(finish_request(pending[i]), ALL_SOLUTIONS[14 - i % 14]);
}

static void backtrackers_count_and_are_never_cached(void **state) {
    for (word_list algorithm = WORDS("2d", "1d"); *algorithm; algorithm++)
        for (int n = 1; n <= 10; n++)
            for (word_list name = WORDS("mode", "algorithm"); *name; name++) {
                const http_reply *reply =
                    get_ok(shared_server(), "/solve?n=%d&%s=%s", n, *name, *algorithm);
                assert_count(reply, ALL_SOLUTIONS[n]);
                assert_string_equal(json_string(reply, "algorithm"), *algorithm);
                assert_json(reply, "mode", "'count'");
                assert_json(reply, "cached", "false");
            }
}

static void backtrackers_give_a_count_only_once_they_have_ended(void **state) {
    solution_list all = naive(.n = 8);
    for (word_list algorithm = WORDS("2d", "1d"); *algorithm; algorithm++) {
        const char *problem = text("/solve?n=8&algorithm=%s", *algorithm);
        const http_reply *reply = get_ok(shared_server(), "%s&mode=all", problem);
        assert_solutions(reply, all);
        assert_count(reply, 92);
        reply = get_ok(shared_server(), "%s&mode=first", problem);
        assert_solutions(reply, slice(all, 0, 1));
        assert_json(reply, "count", "null");
        reply = get_ok(shared_server(), "/solve?n=8&mode=%s&limit=5&offset=7", *algorithm);
        assert_solutions(reply, slice(all, 7, 5));
        assert_json(reply, "mode", "'list'");
        assert_json(reply, "count", "null");
        assert_count(get_ok(shared_server(), "%s&offset=90", problem), 92);
    }
}

typedef struct {
    int squares_tried, reads, comparisons;
    int columns[8];
    bool board[8][9];
} lesson;

// Looks up the board from a square, straight or slanting, as far as a queen or the edge.
static bool sees_queen(lesson *self, int n, int row, int column, int slant) {
    while (--row >= 0 && (column += slant) >= 1 && column <= n) {
        self->reads++;
        if (self->board[row][column])
            return true;
    }
    return false;
}

static void backtrack(lesson *self, int n, int row) {
    for (int column = 1; row < n && column <= n; column++) {
        self->squares_tried++;
        for (int above = 0; above < row; above++) {
            self->comparisons++;
            int apart = abs(self->columns[above] - column);
            if (apart == 0 || apart == row - above)
                break;
        }
        if (sees_queen(self, n, row, column, 0) || sees_queen(self, n, row, column, -1) ||
            sees_queen(self, n, row, column, 1))
            continue;
        self->columns[row] = column;
        self->board[row][column] = true;
        backtrack(self, n, row + 1);
        self->board[row][column] = false;
    }
}

static void backtrackers_report_their_work(void **state) {
    for (int n = 1; n <= 8; n++) {
        lesson expected = {0};
        backtrack(&expected, n, 0);
        for (word_list mode = WORDS("count", "all"); *mode; mode++)
            for (int in_2d = 0; in_2d < 2; in_2d++) {
                const http_reply *reply = get_ok(
                    shared_server(), "/solve?n=%d&mode=%s&algorithm=%dd", n, *mode, 1 + in_2d);
                assert_int_equal(json_number(reply, "squares_tried"), expected.squares_tried);
                assert_int_equal(json_number(reply, "checks"),
                                 in_2d ? expected.reads : expected.comparisons);
            }
    }
    // The first is the number of steps in /trace. The second search takes many pieces.
    assert_json(get_ok(shared_server(), "/solve?n=8&mode=first&algorithm=2d"), "squares_tried",
                "876");
    assert_json(get_ok(shared_server(), "/solve?n=11&mode=1d"), "squares_tried", "1806706");
    assert_json(get_ok(shared_server(), "/solve?n=8"), "squares_tried", NULL);
}

// The counts are from OEIS A348129.
static void counts_k_queens(void **state) {
    const uint64_t ways[] = {1, 64, 1288, 10320, 34568, 46736, 22708, 3192, 92};
    test_server *server = serve_with("--threads", "3");
    assert_json(get_ok(server, "/solve?n=8"), "k", NULL);
    for (int k = 0; k <= 8; k++) {
        const http_reply *reply = get_ok(server, "/solve?n=8&k=%d", k);
        assert_count(reply, ways[k]);
        assert_json(reply, "k", text("%d", k));
    }
    assert_count(post_json(server, "/solve", quoted("{'n':64,'k':2}")), 7957824);
    assert_count(get_ok(server, "/solve?n=8&k=1&queens=b4,d5"), 0);

    // Each placement either uses a square or avoids it.
    assert_count(get_ok(server, "/solve?n=11&k=7"),
                 (uint64_t)(json_number(get_ok(server, "/solve?n=11&k=7&queens=3:2"), "count") +
                            json_number(get_ok(server, "/solve?n=11&k=7&blocked=3:2"), "count")));
    for (word_list query = WORDS("n=8&k=9", "n=8&k=-1", "n=65&k=2", "n=8&k=2&mode=estimate");
         *query; query++)
        assert_invalid(get(server, "/solve?%s", *query), "k");
}

static void a_cached_reply_repeats_the_original_figures(void **state) {
    test_server *server = serve_with("--threads", "2");
    const http_reply *first = get_ok(server, "/solve?n=13");
    const http_reply *second = get_ok(server, "/solve?MODE=count&n=13&timeout=20");
    assert_json(first, "cached", "false");
    assert_json(second, "cached", "true");
    assert_true(json_number(first, "cpu_ms") > 0 && json_number(first, "elapsed_ms") > 0);
    assert_true(json_number(first, "elapsed_ms") <= 1000 * first->seconds);
    for (word_list field = WORDS("count", "elapsed_ms", "cpu_ms"); *field; field++)
        assert_json(second, *field, json_text(first, *field));
    assert_json(get_ok(server, "/solve?n=13&cache=false"), "cached", "false");
}

// Each of these differs from the others in one parameter that a cache key could forget.
static void the_cache_tells_questions_apart(void **state) {
    word_list questions =
        WORDS("", "&unique=true", "&queens=1:2", "&blocked=1:2", "&queens=1:2&base=0", "&mode=all",
              "&mode=first", "&mode=first&base=0", "&mode=first&format=fen", "&mode=one",
              "&mode=one&seed=5", "&limit=2", "&limit=3", "&limit=2&offset=2");
    test_server *server = serve_with("--threads", "2");
    for (int pass = 0; pass < 2; pass++)
        for (word_list question = questions; *question; question++) {
            const http_reply *reply = get_ok(server, "/solve?n=9%s", *question);
            const http_reply *fresh =
                get_ok(shared_server(), "/solve?n=9%s&cache=false", *question);
            for (word_list field =
                     WORDS("mode", "count", "solutions", "queens", "blocked", "next_cursor");
                 *field; field++)
                assert_json(reply, *field,
                            json_at(fresh, *field) ? json_text(fresh, *field) : NULL);
        }
}

static void does_not_cache_a_reply_over_a_mebibyte(void **state) {
    for (int pass = 0; pass < 2; pass++) {
        const http_reply *reply = get_ok(shared_server(), "/solve?n=12&mode=all&format=rows");
        assert_true(reply->body_size > 2 << 20);
        assert_json(reply, "cached", "false");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_as_the_readme_shows),
        cmocka_unit_test(gives_the_published_counts),
        cmocka_unit_test(gives_the_published_unique_counts),
        cmocka_unit_test(counts_alike_on_any_number_of_threads),
        cmocka_unit_test(keeps_concurrent_requests_apart),
        cmocka_unit_test(backtrackers_count_and_are_never_cached),
        cmocka_unit_test(backtrackers_give_a_count_only_once_they_have_ended),
        cmocka_unit_test(backtrackers_report_their_work),
        cmocka_unit_test(counts_k_queens),
        cmocka_unit_test(a_cached_reply_repeats_the_original_figures),
        cmocka_unit_test(the_cache_tells_questions_apart),
        cmocka_unit_test(does_not_cache_a_reply_over_a_mebibyte),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
