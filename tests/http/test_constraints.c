// /solve with given queens and blocked squares, and the modes that find one solution.
#include "reference.h"

static void assert_one_of(const http_reply *reply, solution_list all) {
    assert_int_equal(json_length(reply, "solutions"), all.count > 0);
    bool found = all.count == 0;
    for (int i = 0; i < all.count && !found; i++)
        found = strcmp(json_text(reply, "solutions.0"),
                       solution_json(all.n, all.columns[i], "compact", 1)) == 0;
    if (!found)
        fail_reply(reply, "that is not a solution of this problem");
}

static void every_mode_equals_a_naive_filter(void **state) {
    uint64_t random = 2;
    int solvable = 0;
    for (int trial = 0; trial < 80; trial++) {
        naive_problem problem = random_problem(&random);
        solution_list all = naive_solve(problem);
        const char *query = naive_query(&problem);
        const http_reply *replies[] = {
            get_ok(shared_server(), "/solve?%s", query),
            get_ok(shared_server(), "/solve?%s&mode=all", query),
            get_ok(shared_server(), "/solve?%s&offset=%d&limit=2", query, all.count / 2),
            get_ok(shared_server(), "/solve?%s&mode=first", query),
            get_ok(shared_server(), "/solve?%s&mode=one&seed=%d", query, trial),
        };
        for (size_t i = 0; i < LENGTH(replies); i++)
            assert_json(replies[i], "count", text("%d", all.count));
        assert_solutions(replies[1], all);
        assert_solutions(replies[2], slice(all, all.count / 2, 2));
        assert_solutions(replies[3], slice(all, 0, 1));
        assert_one_of(replies[4], all);
        solvable += all.count > 0;
    }
    assert_in_range(solvable, 20, 70); // both kinds were tried
}

static void a_corner_is_either_blocked_or_taken(void **state) {
    int n = SANITIZED ? 13 : 16;
    double without = json_number(get_ok(shared_server(), "/solve?n=%d&blocked=1:1", n), "count");
    double with = json_number(get_ok(shared_server(), "/solve?n=%d&queens=1:1", n), "count");
    assert_true(with > 0 && without > with);
    assert_int_equal(with + without, SANITIZED ? 73712 : 14772512); // OEIS A000170
}

static void echoes_the_squares_as_it_read_them(void **state) {
    const http_reply *reply = get_ok(shared_server(), "/solve?n=8&queens=d5 b4 d5&blocked=a8");
    assert_json(reply, "queens", "[[4,4],[5,2]]");
    assert_json(reply, "blocked", "[[1,1]]");
    reply = get_ok(shared_server(), "/solve?n=8&queens=d5 b4&blocked=0:0&base=0");
    assert_json(reply, "queens", "[[3,3],[4,1]]");
    assert_json(reply, "blocked", "[[0,0]]");
}

static void names_queens_that_conflict(void **state) {
    static const char *const cases[][2] = {
        {"queens=1:1,3:3", "[{'queens':[[1,1],[3,3]],'line':'diagonal'}]"},
        {"queens=1:5,8:5&mode=one", "[{'queens':[[1,5],[8,5]],'line':'column'}]"},
        {"queens=0:0,0:7&base=0&mode=all", "[{'queens':[[0,0],[0,7]],'line':'row'}]"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const http_reply *reply = get(shared_server(), "/solve?n=8&%s", cases[i][0]);
        assert_error(reply, 422, "conflicting-queens");
        assert_json(reply, "conflicts", cases[i][1]);
    }
    const http_reply *reply = get(shared_server(), "/solve?n=8&queens=2:3&blocked=2:3");
    assert_error(reply, 422, "conflicting-queens");
    assert_json(reply, "conflicts", "[{'queens':[[2,3]],'line':'blocked'}]");
}

static void completes_12_rows_of_a_board_of_100000(void **state) {
    enum { N = 100000, FIRST_OPEN = 5000, STEP = 8000 };
    const char *queens = staircase(N, FIRST_OPEN, STEP);
    assert_int_equal(count_occurrences(queens, "_"), 12);
    for (word_list mode = WORDS("first", "one"); *mode; mode++) {
        const http_reply *reply =
            post(shared_server(), "/solve", text("n=%d&mode=%s&queens=%s", N, *mode, queens));
        const int *columns = read_valid_solution(N, json_string(reply, "solutions.0"));
        for (int row = 1; row <= N; row++)
            if (row % STEP != FIRST_OPEN)
                assert_int_equal(columns[row - 1], staircase_column(N, row));
        assert_int_equal(json_length(reply, "queens"), 1000);
        assert_json(reply, "queens_total", text("%d", N - 12));
    }
    assert_true(json_number(post(shared_server(), "/solve", text("n=%d&queens=%s", N, queens)),
                            "count") >= 1);
}

static void finds_the_first_solution(void **state) {
    for (int n = 1; n <= 19; n += n < 12 ? 1 : 7)
        assert_solutions(get_ok(shared_server(), "/solve?n=%d&mode=first", n),
                         naive(.n = n, .limit = 1));
    const http_reply *reply = get_ok(shared_server(), "/solve?n=27&mode=first");
    assert_int_equal(read_valid_solution(27, json_string(reply, "solutions.0"))[0], 1);
    assert_json(reply, "count", "null");
}

static void finds_one_solution_of_any_size(void **state) {
    static const int sizes[] = {1,  4,  5,  6,  7,   8,    9,
                                17, 30, 64, 65, 100, 1001, SANITIZED ? 50000 : 1000000};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        const http_reply *reply = get_ok(shared_server(), "/solve?n=%d&mode=one", sizes[i]);
        assert_int_equal(json_length(reply, "solutions"), 1);
        read_valid_solution(sizes[i], json_string(reply, "solutions.0"));
    }
    for (int n = 2; n <= 3; n++)
        assert_json(get_ok(shared_server(), "/solve?n=%d&mode=one", n), "solutions", "[]");
    assert_one_of(get_ok(shared_server(), "/solve?n=9&mode=one&unique=true&seed=4"),
                  naive(.n = 9, .unique = true));
}

static const char *seeded(const test_server *server, int n, const char *seed) {
    return json_string(get_ok(server, "/solve?n=%d&mode=one&cache=false&seed=%s", n, seed),
                       "solutions.0");
}

static void a_seed_repeats_and_varies_the_solution(void **state) {
    test_server *other = serve_with("--threads", "1");
    for (int n = 12; n <= 1200; n *= 10) {
        const char *usual = seeded(shared_server(), n, "");
        assert_string_equal(seeded(other, n, "0"), usual);
        int different = 0;
        for (word_list seed = WORDS("1", "2", "3", "4294967295"); *seed; seed++) {
            const char *solution = seeded(shared_server(), n, *seed);
            assert_string_equal(seeded(other, n, *seed), solution);
            different += strcmp(solution, usual) != 0;
        }
        assert_true(different >= 3);
    }
}

static void two_rows_with_one_column_between_them_have_no_solution(void **state) {
    const char *blocked = "";
    for (int column = 2; column <= 100; column++)
        blocked = text("%s3:%d,40:%d,", blocked, column, column);
    for (word_list mode = WORDS("one", "random"); *mode; mode++)
        assert_json(get_ok(shared_server(), "/solve?n=100&mode=%s&blocked=%s", *mode, blocked),
                    "solutions", "[]");
}

static void proves_a_big_board_impossible(void **state) {
    const char *column = "";
    for (int row = 1; row <= 100; row++)
        column = text("%s%d:7,", column, row);
    assert_json(get_ok(shared_server(), "/solve?n=100&mode=one&blocked=%s", column), "solutions",
                "[]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_equals_a_naive_filter),
        cmocka_unit_test(a_corner_is_either_blocked_or_taken),
        cmocka_unit_test(echoes_the_squares_as_it_read_them),
        cmocka_unit_test(names_queens_that_conflict),
        cmocka_unit_test(completes_12_rows_of_a_board_of_100000),
        cmocka_unit_test(finds_the_first_solution),
        cmocka_unit_test(finds_one_solution_of_any_size),
        cmocka_unit_test(a_seed_repeats_and_varies_the_solution),
        cmocka_unit_test(two_rows_with_one_column_between_them_have_no_solution),
        cmocka_unit_test(proves_a_big_board_impossible),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
