// /solve: pages against a naive enumeration, by cursor and by offset.
#include "reference.h"

static const char *cursor_after(const char *query) {
    return json_string(get_ok(shared_server(), "/solve?%s", query), "next_cursor");
}

static void assert_page(const http_reply *page, solution_list all, int offset, int limit) {
    assert_solutions(page, slice(all, offset, limit));
    assert_json(page, "mode", "'list'");
    assert_json(page, "offset", text("%d", offset));
    assert_json(page, "limit", text("%d", limit));
    bool last = offset + limit >= all.count;
    if (cJSON_IsNull(json_at(page, "next_cursor")) != last || !reply_header(page, "Link") != last)
        fail_reply(page, "expected %s cursor and Link", last ? "no" : "a");
}

static void walk_by_cursor(const char *query, solution_list all, int limit) {
    const char *cursor = "";
    for (int offset = 0;; offset += limit) {
        const http_reply *page =
            get_ok(shared_server(), "/solve?%s&limit=%d&cursor=%s", query, limit, cursor);
        assert_page(page, all, offset, limit);
        if (offset + limit >= all.count)
            return;
        cursor = json_string(page, "next_cursor");
    }
}

static void lists_everything_in_order(void **state) {
    for (int n = 1; n <= 10; n++)
        for (int unique = 0; unique <= 1; unique++) {
            naive_problem problem = {.n = n, .unique = unique};
            solution_list all = naive_solve(problem);
            const http_reply *reply =
                get_ok(shared_server(), "/solve?%s&mode=all", naive_query(&problem));
            assert_solutions(reply, all);
            assert_json(reply, "count", text("%d", all.count));
        }
}

static void cursors_walk_the_whole_list(void **state) {
    for (int n = 1; n <= 9; n++)
        walk_by_cursor(text("n=%d", n), naive(.n = n), 3 * n);
    walk_by_cursor("n=8", naive(.n = 8), 46); // the last page is full
    walk_by_cursor("n=6", naive(.n = 6), 1);
    walk_by_cursor("n=9&unique=true", naive(.n = 9, .unique = true), 5);
    walk_by_cursor("n=9&queens=5:2&blocked=1:1",
                   naive(.n = 9, .queen[5] = 2, .blocked[1][1] = true), 5);
    walk_by_cursor("n=7&algorithm=2d", naive(.n = 7), 7);
    walk_by_cursor("n=7&algorithm=1d", naive(.n = 7), 8);
}

static void offsets_land_on_the_right_solution(void **state) {
    uint64_t random = 1;
    static const naive_problem problems[] = {
        {.n = 11}, {.n = 10, .unique = true}, {.n = 10, .blocked[3][4] = true}};
    for (size_t i = 0; i < LENGTH(problems); i++) {
        solution_list all = naive_solve(problems[i]);
        int edges[] = {0,         all.count / 2 - 1, all.count - 3, all.count - 1,
                       all.count, all.count + 1};
        for (size_t trial = 0; trial < 20; trial++) {
            int offset =
                trial < LENGTH(edges) ? edges[trial] : (int)random_below(&random, all.count);
            const http_reply *page = get_ok(shared_server(), "/solve?%s&offset=%d&limit=3",
                                            naive_query(&problems[i]), offset);
            assert_page(page, all, offset, 3);
            assert_json(page, "count", text("%d", all.count));
        }
    }
}

static void a_page_holds_100_solutions_unless_told(void **state) {
    solution_list all = naive(.n = 9);
    assert_page(get_ok(shared_server(), "/solve?n=9&mode=list"), all, 0, 100);
    assert_page(get_ok(shared_server(), "/solve?n=9&offset=0"), all, 0, 100);
    assert_page(get_ok(shared_server(), "/solve?n=9&cursor=%s", cursor_after("n=9&limit=7")), all,
                7, 100);
    assert_page(get_ok(shared_server(), "/solve?n=9&limit=10000"), all, 0, 10000);
}

static void the_largest_offset_is_an_empty_page(void **state) {
    const http_reply *page = get_ok(shared_server(), "/solve?n=8&offset=9007199254740991");
    assert_json(page, "solutions", "[]");
    assert_json(page, "next_cursor", "null");
    assert_contains(page->body, "\"offset\":9007199254740991");
}

// Mirroring reverses the order, so the two solutions in the middle are each other's image.
static void a_far_offset_finds_the_middle(void **state) {
    int n = SANITIZED ? 14 : 16, count = SANITIZED ? 365596 : 14772512; // OEIS A000170
    const http_reply *page =
        get_ok(shared_server(), "/solve?n=%d&offset=%d&limit=2", n, count / 2 - 1);
    const int *before = read_valid_solution(n, json_string(page, "solutions.0"));
    const int *after = read_valid_solution(n, json_string(page, "solutions.1"));
    for (int row = 0; row < n; row++)
        assert_int_equal(before[row] + after[row], n + 1);
    assert_json(page, "count", text("%d", count));
}

#if !SANITIZED
// None of these may be refused for its offset, since one count answers each.
static void the_end_of_a_long_listing_is_within_reach(void **state) {
    const http_reply *page = get_ok(shared_server(), "/solve?n=17&unique=true&offset=11977939");
    assert_json(page, "solutions", "[]");
    assert_json(page, "count", "11977939"); // OEIS A002562
    assert_string_equal(
        get_ok(shared_server(), "/solutions?n=17&unique=true&offset=11977939")->body, "");

    solution_list mirrored = naive(.n = 17, .limit = 1);
    for (int row = 0; row < 17; row++)
        mirrored.columns[0][row] = 18 - mirrored.columns[0][row];
    page = get_ok(shared_server(), "/solve?n=17&offset=95815103"); // OEIS A000170, less one
    assert_solutions(page, mirrored);
    assert_json(get_ok(shared_server(), "/verify?locate=true&solution=%s",
                       json_string(page, "solutions.0")),
                "offset", "95815103");
}
#endif

static void a_page_of_a_big_board_does_not_wait_for_the_count(void **state) {
    solution_list start = naive(.n = 23, .limit = 6);
    const http_reply *page = get_ok(shared_server(), "/solve?n=23&limit=3");
    assert_solutions(page, slice(start, 0, 3));
    assert_json(page, "count", "null");
    page =
        get_ok(shared_server(), "/solve?n=23&limit=3&cursor=%s", json_string(page, "next_cursor"));
    assert_solutions(page, slice(start, 3, 3));
}

static void links_are_relative_and_keep_the_question(void **state) {
    solution_list all = naive(.n = 8, .blocked[1][1] = true, .blocked[2][3] = true);
    const char *query = "?n=8&blocked=[[0, 0], [1, 2]]&base=0&format=array&limit=20&offset=10";
    for (int offset = 10; offset < all.count; offset += 20) {
        assert_non_null(query);
        const http_reply *page = get_ok(shared_server(), "/solve%s", query);
        assert_formatted(page, slice(all, offset, 20), "array", 0);
        const char *link = reply_header(page, "Link");
        assert_true(!link || !strchr(link, ',')); // some clients split the header at every comma
        query = link ? text("%.*s", (int)strcspn(link + 1, ">"), link + 1) : NULL;
    }
    assert_null(query);
}

static void a_cursor_works_on_another_server_and_in_any_notation(void **state) {
    const char *cursor = cursor_after("n=8&queens=1:4&limit=2");
    solution_list rest = slice(naive(.n = 8, .queen[1] = 4), 2, 5);
    test_server *other = serve_with("--threads", "1", "--kernel", "portable");
    const http_reply *page =
        get_ok(other, "/solve?n=8&queens=d8&limit=5&offset=0&format=fen&cursor=%s", cursor);
    assert_formatted(page, rest, "fen", 1);
    page = post_json(
        other, "/solve",
        quoted(text("{'n':8,'queens':[[0,3]],'base':0,'limit':5,'cursor':'%s'}", cursor)));
    assert_formatted(page, rest, "compact", 0);
    assert_null(reply_header(page, "Link"));
}

static void refuses_a_cursor_of_another_problem(void **state) {
    const char *cursor = cursor_after("n=8&limit=1");
    for (word_list other = WORDS("n=9", "n=8&unique=true", "n=8&queens=1:1", "n=8&blocked=8:8");
         *other; other++)
        assert_invalid(get(shared_server(), "/solve?%s&cursor=%s", *other, cursor), "cursor");
    assert_error(get(shared_server(), "/solve?n=8&offset=1&cursor=%s", cursor), 400,
                 "invalid-parameter");
    assert_invalid(get(shared_server(), "/trace?n=8&cursor=%s", cursor), "cursor");
}

static void refuses_a_damaged_cursor(void **state) {
    const char *cursor = cursor_after("n=8&limit=3");
    for (int i = 0; cursor[i]; i++) {
        char other = cursor[i] == '1' ? '2' : '1';
        assert_invalid(
            get(shared_server(), "/solve?n=8&cursor=%.*s%c%s", i, cursor, other, cursor + i + 1),
            "cursor");
        assert_invalid(get(shared_server(), "/solve?n=8&cursor=%.*s", i > 0 ? i : 1, cursor),
                       "cursor");
    }
    for (word_list tail = WORDS("A", "AAAA", "%00", "%FF", repeated("A", 5000)); *tail; tail++)
        assert_invalid(get(shared_server(), "/solve?n=8&cursor=%s%s", cursor, *tail), "cursor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_everything_in_order),
        cmocka_unit_test(cursors_walk_the_whole_list),
        cmocka_unit_test(offsets_land_on_the_right_solution),
        cmocka_unit_test(a_page_holds_100_solutions_unless_told),
        cmocka_unit_test(the_largest_offset_is_an_empty_page),
        cmocka_unit_test(a_far_offset_finds_the_middle),
#if !SANITIZED
        cmocka_unit_test(the_end_of_a_long_listing_is_within_reach),
#endif
        cmocka_unit_test(a_page_of_a_big_board_does_not_wait_for_the_count),
        cmocka_unit_test(links_are_relative_and_keep_the_question),
        cmocka_unit_test(a_cursor_works_on_another_server_and_in_any_notation),
        cmocka_unit_test(refuses_a_cursor_of_another_problem),
        cmocka_unit_test(refuses_a_damaged_cursor),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
