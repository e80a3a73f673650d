// /heatmap against the solutions of a naive solver.
#include "reference.h"

static void assert_map(const http_reply *reply, solution_list all) {
    assert_json(reply, "count", text("%d", all.count));
    assert_int_equal(json_length(reply, "squares"), all.n);
    for (int row = 0; row < all.n; row++) {
        const char *counts = "";
        for (int column = 1; column <= all.n; column++) {
            int count = 0;
            for (int i = 0; i < all.count; i++)
                count += all.columns[i][row] == column;
            counts = text("%s%s%d", counts, column > 1 ? "," : "", count);
        }
        assert_json(reply, text("squares.%d", row), text("[%s]", counts));
    }
}

static void each_square_counts_its_solutions(void **state) {
    for (int n = 1; n <= 9; n++)
        assert_map(get_ok(shared_server(), "/heatmap?n=%d", n), naive(.n = n));
    naive_problem problem = {.n = 9, .queen[2] = 4, .blocked[5][1] = true, .blocked[9][9] = true};
    const http_reply *reply = get_ok(shared_server(), "/heatmap?%s", naive_query(&problem));
    assert_map(reply, naive_solve(problem));
    assert_json(reply, "queens", "[[2,4]]");
    assert_json(reply, "blocked", "[[5,1],[9,9]]");
}

static void parameters_mean_what_they_do_elsewhere(void **state) {
    solution_list all = naive(.n = 8, .queen[1] = 2);
    assert_map(get_ok(shared_server(), "/heatmap?n=8&queens=0:1&base=0&timeout=20"), all);
    assert_map(post_json(shared_server(), "/heatmap",
                         quoted("{'n':8,'queens':[[1,2]],'blocked':'1:1','base':1,'timeout':20,"
                                "'cache':false}")),
               all);
    assert_header(get_ok(shared_server(), "/heatmap?n=8"), "Cache-Control", "max-age");
    assert_header(get_ok(shared_server(), "/heatmap?n=8&cache=false"), "Cache-Control", "no-store");
}

// Q(14) is from OEIS A000170.
static void threads_do_not_change_the_map(void **state) {
    const http_reply *reply = get_ok(serve_with("--threads", "4"), "/heatmap?n=14");
    assert_string_equal(reply->body, get_ok(serve_with("--threads", "1"), "/heatmap?n=14")->body);
    assert_json(reply, "count", "365596");
    assert_json(reply, "squares.2.9",
                json_text(get_ok(shared_server(), "/solve?n=14&queens=3:10"), "count"));
}

static void refuses_what_it_cannot_map(void **state) {
    assert_invalid(get(shared_server(), "/heatmap"), "n");
    assert_invalid(get(shared_server(), "/heatmap?n=65"), "n");
    assert_invalid(get(shared_server(), "/heatmap?n=8&unique=true"), "unique");
    assert_error(get(shared_server(), "/heatmap?n=8&queens=1:1,2:2"), 422, "conflicting-queens");
    assert_error(get(shared_server(), "/heatmap?n=26"), 422, "too-expensive");
    assert_error(get(shared_server(), "/heatmap?n=64&blocked=1:2"), 422, "too-expensive");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_square_counts_its_solutions),
        cmocka_unit_test(parameters_mean_what_they_do_elsewhere),
        cmocka_unit_test(threads_do_not_change_the_map),
        cmocka_unit_test(refuses_what_it_cannot_map),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
