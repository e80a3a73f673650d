// /puzzle. The unit tests hold clues and guesses to an independent solver on every size.
#include "reference.h"

// Adds the reply's clues to `problem`, which must then have the reply's solution and no other.
static void assert_one_completion(const http_reply *reply, naive_problem problem,
                                  const char *format, int base) {
    for (int i = 0; i < json_length(reply, "queens"); i++) {
        int row = (int)json_number(reply, text("queens.%d.0", i)) + 1 - base;
        problem.queen[row] = (int)json_number(reply, text("queens.%d.1", i)) + 1 - base;
    }
    solution_list all = naive_solve(problem);
    assert_int_equal(all.count, 1);
    assert_json(reply, "solution", solution_json(problem.n, all.columns[0], format, base));
}

static void clues_have_one_completion(void **state) {
    for (int n = 4; n <= 12; n++) {
        const http_reply *hard = get_ok(shared_server(), "/puzzle?n=%d&seed=%d", n, n);
        const http_reply *easy =
            get_ok(shared_server(), "/puzzle?n=%d&seed=%d&difficulty=easy", n, n);
        assert_one_completion(hard, (naive_problem){.n = n}, "compact", 1);
        assert_one_completion(easy, (naive_problem){.n = n}, "compact", 1);
        assert_json(hard, "seed", text("%d", n));
        assert_json(hard, "difficulty", "'hard'");
        assert_json(easy, "difficulty", "'easy'");
        assert_json(easy, "guesses", "0");
    }
    assert_true(json_number(get_ok(shared_server(), "/puzzle?n=32&seed=1"), "guesses") > 0);
}

static void parameters_mean_what_they_do_elsewhere(void **state) {
    for (word_list format = ALL_FORMATS; *format; format++)
        assert_one_completion(
            get_ok(shared_server(), "/puzzle?n=8&seed=7&base=0&timeout=20&format=%s", *format),
            (naive_problem){.n = 8}, *format, 0);
    const http_reply *reply = get_ok(shared_server(), "/puzzle?n=10&queens=1:3&blocked=2:1,2:6");
    assert_json(reply, "queens.0", "[1,3]");
    assert_json(reply, "blocked", "[[2,1],[2,6]]");
    assert_one_completion(reply,
                          (naive_problem){.n = 10, .blocked[2][1] = true, .blocked[2][6] = true},
                          "compact", 1);
}

static void a_seed_fixes_the_puzzle(void **state) {
    const http_reply *fresh = get_ok(serve_with("--threads", "1"), "/puzzle?n=20");
    assert_header(fresh, "Cache-Control", "no-store");
    assert_string_not_equal(json_text(fresh, "solution"),
                            json_text(get_ok(shared_server(), "/puzzle?n=20"), "solution"));

    const char *target = text("/puzzle?n=20&seed=%.0f", json_number(fresh, "seed"));
    const http_reply *again = get_ok(serve_with("--threads", "4"), "%s", target);
    assert_string_equal(again->body, fresh->body);
    assert_header(again, "Cache-Control", "max-age");
    assert_header(get_ok(shared_server(), "%s&cache=false", target), "Cache-Control", "no-store");
}

static void refuses_what_has_no_puzzle(void **state) {
    for (word_list query = WORDS("", "n=3", "n=33"); *query; query++) {
        const http_reply *reply = get(shared_server(), "/puzzle?%s", *query);
        assert_invalid(reply, "n");
        assert_detail(reply, "from 4 to 32");
    }
    assert_invalid(get(shared_server(), "/puzzle?n=8&difficulty=medium"), "difficulty");
    assert_invalid(get(shared_server(), "/puzzle?n=4&queens=1:1"), "queens");
    assert_invalid(get(shared_server(), "/puzzle?n=4&blocked=1:2,1:3"), "blocked");
    assert_error(get(shared_server(), "/puzzle?n=8&queens=1:1,2:2"), 422, "conflicting-queens");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clues_have_one_completion),
        cmocka_unit_test(parameters_mean_what_they_do_elsewhere),
        cmocka_unit_test(a_seed_fixes_the_puzzle),
        cmocka_unit_test(refuses_what_has_no_puzzle),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
