// Boards as the server writes them, and as people type them.
#include "reference.h"

static const http_reply *verify(const char *board, const char *others) {
    return get(shared_server(), "/verify?solution=%s&%s", url_escaped(board), others);
}

static const http_reply *solve_with(const char *others, const char *name, const char *squares) {
    return get(shared_server(), "/solve?%s&%s=%s", others, name, url_escaped(squares));
}

static void writes_the_documented_examples(void **state) {
    word_list expected =
        WORDS("'<2,4,1,3>'", "[2,4,1,3]", "[[0,2,0,0],[0,0,0,4],[1,0,0,0],[0,0,3,0]]",
              "['.Q..','...Q','Q...','..Q.']", "'b4 d3 a2 c1'", "'1Q2/3Q/Q3/2Q1'", "'2 4 1 3'");
    for (word_list format = ALL_FORMATS; *format; format++)
        assert_json(get_ok(shared_server(), "/solve?n=4&mode=first&format=%s", *format),
                    "solutions.0", *expected++);
}

static void every_format_reads_back_in_either_base(void **state) {
    static const int sizes[] = {1, 5, 8, 12};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        solution_list start = naive(.n = sizes[i], .limit = 3);
        for (int base = 0; base <= 1; base++)
            for (word_list format = ALL_FORMATS; *format; format++) {
                const http_reply *page =
                    get_ok(shared_server(), "/solve?n=%d&limit=3&format=%s&base=%d", sizes[i],
                           *format, base);
                assert_formatted(page, start, *format, base);
                const char *body =
                    text("{\"solution\":%s,\"base\":%d}", json_text(page, "solutions.0"), base);
                const http_reply *verdict = post_json(shared_server(), "/verify", body);
                assert_json(verdict, "valid", "true");
                assert_json(verdict, "solution",
                            solution_json(sizes[i], start.columns[0], "compact", base));
            }
    }
}

static void algebraic_ends_with_the_alphabet(void **state) {
    assert_contains(json_string(get_ok(shared_server(), "/solve?n=26&mode=one&format=algebraic"),
                                "solutions.0"),
                    "z");
    assert_invalid(get(shared_server(), "/solve?n=27&mode=one&format=algebraic"), "format");
}

static void reads_a_solution_as_people_type_it(void **state) {
    word_list forms =
        WORDS("[2, 4, 1, 3]", "(2, 4, 1, 3)", "{2;4;1;3}", "2 4 1 3", "2413", " < 2 , 4 , 1 , 3 > ",
              "2,4,1,3,", "2，4，1，3", "\uFEFF2,4,1,3\r\n", "1,3,0,2", "1302", "1:2,2:4,3:1,4:3",
              "[(1, 2), (2, 4), (3, 1), (4, 3)]", "[[4,3],[3,1],[2,4],[1,2],[1,2]]", "B4 D3 A2 C1",
              "a2,b4,c1,d3", ". Q . .\n. . . Q\nQ . . .\n. . Q .",
              " _ Q _ _ \r\n _ _ _ Q \r\n\r\n Q _ _ _ \r\n _ _ Q _ \r\n",
              "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "0100\n0001\n1000\n0010",
              "0 2 0 0\n0 0 0 4\n1 0 0 0\n0 0 3 0", "Solution 1:\n.Q..\n...Q\nQ...\n..Q.\n",
              "['.Q..', '...Q', 'Q...', '..Q.']", "1Q2/3Q/Q3/2Q1 w - - 0 1");
    for (; *forms; forms++) {
        const http_reply *replies[] = {verify(*forms, ""),
                                       post(shared_server(), "/verify", *forms)};
        for (size_t i = 0; i < LENGTH(replies); i++) {
            assert_json(replies[i], "solution", "'<2,4,1,3>'");
            assert_json(replies[i], "valid", "true");
        }
    }
    assert_json(verify("0257948136", "base=0"), "valid", "true");
}

static void reads_given_queens_as_people_type_them(void **state) {
    word_list forms =
        WORDS("4:4,5:2", "[[4,4],[5,2]]", "[(4, 4), (5, 2)]", "b4 d5", "D5, B4", "_,_,_,4,2,_,_,_",
              ",,,4,2,...", "<_,_,_,4,2,...>", "[null,null,null,4,2,null,null,null]",
              "8/8/8/3Q4/1Q6/8/8/8 w - - 0 1",
              "........\n........\n........\n...Q....\n.Q......\n........\n........\n........");
    for (; *forms; forms++) {
        const http_reply *reply = solve_with("n=8", "queens", *forms);
        assert_json(reply, "queens", "[[4,4],[5,2]]");
        assert_json(reply, "count", "2");
    }
    const char *body = quoted("{'n':8,'queens':[null,null,null,4,2,null,null,null]}");
    assert_json(post_json(shared_server(), "/solve", body), "queens", "[[4,4],[5,2]]");
}

static void reads_blocked_squares_as_people_type_them(void **state) {
    for (word_list form = WORDS("1:2,3:3", "[[1,2],[3,3]]", "b4 c2", ".*..\n....\n..*.\n....",
                                ". # . .\r\n. . . .\r\n. . x .\r\n. . . .\r\n");
         *form; form++) {
        const http_reply *reply = solve_with("n=4&mode=all", "blocked", *form);
        assert_json(reply, "blocked", "[[1,2],[3,3]]");
        assert_json(reply, "solutions", "['<3,1,4,2>']");
    }
    const char *body = quoted("{'n':4,'blocked':['.*..','....','..*.','....']}");
    assert_json(post_json(shared_server(), "/solve", body), "blocked", "[[1,2],[3,3]]");
}

static void says_how_it_read_a_board(void **state) {
    assert_json(verify("1 3 0 2", ""), "read_as", "{'notation':'list','base':0}");
    assert_json(verify("b4 d3", ""), "read_as", "{'notation':'chess','base':1}");
    assert_json(verify("x../.Q./..#", "base=0"), "read_as",
                "{'notation':'grid','base':0,'blocked':[[0,0],[2,2]]}");
}

static void explains_what_is_ambiguous(void **state) {
    const http_reply *reply = solve_with("n=8", "queens", "4,6");
    assert_invalid(reply, "queens");
    assert_detail(reply, "row:column");
    reply = solve_with("n=4", "queens", "0,_,_,_");
    assert_invalid(reply, "queens");
    assert_detail(reply, "base=0");
    reply = verify("0,2,2,1", "");
    assert_invalid(reply, "solution");
    assert_detail(reply, "base=0");
}

static void refuses_squares_off_the_board_and_nonsense(void **state) {
    for (word_list name = WORDS("queens", "blocked"); *name; name++) {
        for (word_list squares =
                 WORDS("9:1", "1:9", "0:1", "-1:1", "i1", "a9", "4294967297:1", "1:", "1:2:3",
                       "[[1,2],[3]]", "hello", "1.5:2", "1:1\xff", "...\n...\n...");
             *squares; squares++)
            assert_invalid(solve_with("n=8", *name, *squares), *name);
        assert_invalid(solve_with("n=8&base=0", *name, "8:0"), *name);
        assert_invalid(get(shared_server(), "/solve?n=8&%s=1:1%%002:3", *name), *name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_the_documented_examples),
        cmocka_unit_test(every_format_reads_back_in_either_base),
        cmocka_unit_test(algebraic_ends_with_the_alphabet),
        cmocka_unit_test(reads_a_solution_as_people_type_it),
        cmocka_unit_test(reads_given_queens_as_people_type_them),
        cmocka_unit_test(reads_blocked_squares_as_people_type_them),
        cmocka_unit_test(says_how_it_read_a_board),
        cmocka_unit_test(explains_what_is_ambiguous),
        cmocka_unit_test(refuses_squares_off_the_board_and_nonsense),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
