// /trace against the recursion that it describes.
#include "reference.h"

typedef struct {
    int n, base, count;
    int columns[8];
    const char *steps[4000];
} trace;

static void add_step(trace *steps, const char *action, int row, int column) {
    assert_true(steps->count < (int)LENGTH(steps->steps));
    steps->steps[steps->count++] = text("{'action':'%s','row':%d,'column':%d}", action,
                                        row + steps->base, column - 1 + steps->base);
}

static void backtrack(trace *steps, int row) {
    if (row == steps->n) {
        steps->steps[steps->count++] =
            text("{'action':'solution','solution':%s}",
                 solution_json(steps->n, steps->columns, "compact", steps->base));
        return;
    }
    for (int column = 1; column <= steps->n; column++) {
        bool safe = is_safe(steps->columns, row, column);
        add_step(steps, safe ? "place" : "reject", row, column);
        if (safe) {
            steps->columns[row] = column;
            backtrack(steps, row + 1);
            add_step(steps, "remove", row, column);
        }
    }
}

static const trace *naive_trace(int n, int base) {
    trace *steps = scratch_memory(sizeof *steps);
    steps->n = n;
    steps->base = base;
    backtrack(steps, 0);
    return steps;
}

static void assert_steps(const http_reply *page, const trace *all, int offset, int limit) {
    int left = all->count > offset ? all->count - offset : 0, length = left < limit ? left : limit;
    assert_int_equal(json_length(page, "steps"), length);
    for (int i = 0; i < length; i++)
        assert_json(page, text("steps.%d", i), all->steps[offset + i]);
    assert_int_equal(cJSON_IsNull(json_at(page, "next_cursor")), left <= limit);
    assert_int_equal(reply_header(page, "Link") == NULL, left <= limit);
}

static void cursors_walk_every_step(void **state) {
    for (int n = 1; n <= 6; n++) {
        const trace *all = naive_trace(n, n % 2);
        int limit = n <= 4 ? 1 : 37;
        const char *cursor = "";
        for (int offset = 0; offset < all->count; offset += limit) {
            const http_reply *page = get_ok(
                shared_server(), "/trace?n=%d&base=%d&limit=%d&cursor=%s", n, n % 2, limit, cursor);
            assert_steps(page, all, offset, limit);
            cursor = cJSON_GetStringValue(json_at(page, "next_cursor"));
        }
    }
}

static void offsets_land_on_the_right_step(void **state) {
    const trace *all = naive_trace(6, 1);
    int offsets[] = {0, 1, 500, all->count - 100, all->count - 1, all->count, 10000000};
    for (size_t i = 0; i < LENGTH(offsets); i++)
        assert_steps(get_ok(shared_server(), "/trace?n=6&offset=%d", offsets[i]), all, offsets[i],
                     100);
    assert_int_equal(
        json_length(get_ok(shared_server(), "/trace?n=16&offset=%d", SANITIZED ? 500000 : 10000000),
                    "steps"),
        100);
}

static void eight_queens_take_876_tries(void **state) {
    char *steps = text("%s", json_text(get_ok(shared_server(), "/trace?n=8&limit=2000"), "steps"));
    char *first_solution = strstr(steps, "<1,5,8,6,3,7,2,4>");
    assert_non_null(first_solution);
    *first_solution = '\0';
    assert_int_equal(count_occurrences(steps, "place") + count_occurrences(steps, "reject"), 876);
}

static void refuses_what_is_out_of_range(void **state) {
    assert_invalid(get(shared_server(), "/trace"), "n");
    assert_invalid(get(shared_server(), "/trace?n=17"), "n");
    assert_invalid(get(shared_server(), "/trace?n=8&offset=10000001"), "offset");
    assert_invalid(get(shared_server(), "/trace?n=8&limit=10001"), "limit");
    const char *cursor = json_string(get_ok(shared_server(), "/trace?n=8"), "next_cursor");
    assert_invalid(get(shared_server(), "/trace?n=9&cursor=%s", cursor), "cursor");
    assert_invalid(get(shared_server(), "/trace?n=8&cursor=%s", cursor + 1), "cursor");
    assert_invalid(get(shared_server(), "/solve?n=8&cursor=%s", cursor), "cursor");
    assert_status(get(shared_server(), "/trace?n=8&offset=1&cursor=%s", cursor), 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cursors_walk_every_step),
        cmocka_unit_test(offsets_land_on_the_right_step),
        cmocka_unit_test(eight_queens_take_876_tries),
        cmocka_unit_test(refuses_what_is_out_of_range),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
