// The commands `count` and `healthcheck`.
#include "running.h"

static void count_prints_the_count_alone(void **state) {
    assert_prints(run_nqueens("count", "1"), "1\n");
    assert_prints(run_nqueens("count", "3"), "0\n");
    assert_prints(run_nqueens("count", "14"), "365596\n");
    assert_prints(run_nqueens("count", "--threads", "3", "13", "--kernel=portable"), "73712\n");
    assert_prints(run_nqueens("count", "9", "--algorithm", "2d"), "352\n");
    assert_prints(run_nqueens("count", "9", "--algorithm", "1d"), "352\n");
}

static void count_refuses_bad_arguments(void **state) {
    static const char *const bad[][3] = {{NULL},
                                         {"0"},
                                         {"-4"},
                                         {"30"},
                                         {"8.5"},
                                         {"8x"},
                                         {"4294967304"},
                                         {"8", "9"},
                                         {"8", "--algorithm", "3d"},
                                         {"8", "--port", "1"}};
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_refuses(WORDS("count", bad[i][0], bad[i][1], bad[i][2]), NULL, "nqueens");
}

static void count_fails_if_it_cannot_write(void **state) {
    word_list arguments = WORDS("-c", "exec \"$0\" count 8 >/dev/full", NQUEENS_PROGRAM);
    assert_in_range(process_run((launch){.program = "sh", .arguments = arguments})->status, 1, 125);
}

static void count_shows_progress_on_a_terminal(void **state) {
    assert_string_equal(output_after_progress(WORDS("count", "22", "--threads", "1")),
                        ""); // never a partial count
    output_after_progress(WORDS("count", "22", "--threads", "1", "--units", "0-99"));
}

static void count_takes_the_constraints_of_solve(void **state) {
    for (word_list check = WORDS("--double-check=false", "--double-check"); *check; check++) {
        assert_prints(run_nqueens("count", "--unique", "12", *check), "1787\n");
        assert_prints(run_nqueens("count", "8", "--queens", "b4,d5", *check), "2\n");
        assert_prints(run_nqueens("count", "8", "--blocked", "0:0", "--base", "0", *check), "88\n");
    }
    // One queen is missing from a solution, on a board that is too large to count empty.
    assert_prints(run_shell("nqueens count 40 --queens $(seq -s, 2 2 40),$(seq -s, 1 2 37),_"),
                  "1\n");
    assert_prints(run_nqueens("count", "8", "--k", "2"), "1288\n");
    assert_prints(run_nqueens("count", "64", "-k", "1"), "4096\n");
    assert_refuses(WORDS("count", "8", "--k", "2", "--double-check"), NULL, "--k");
    assert_refuses(WORDS("count", "8", "--k", "2", "--units", "0"), NULL, "empty board");
    assert_refuses(WORDS("count", "8", "--unique", "--queens", "b4"), NULL, "symmetry");
    assert_refuses(WORDS("count", "8", "--double-check", "--algorithm", "1d"), NULL, "fast");
    assert_refuses(WORDS("count", "40", "--double-check", "--queens", "1:1"), NULL, "29");
    assert_refuses(WORDS("count", "25", "--timeout", "1"), NULL, "would take");
}

static void units_come_in_order_and_add_up_to_the_count(void **state) {
    const char *all =
        process_output(run_nqueens("count", "16", "--units", "0-5", "--threads", "4"));
    const char *lines[7] = {all};
    unsigned long total = 0;
    for (unsigned long unit = 0; unit < 6; unit++) {
        char *end;
        assert_int_equal(strtoul(lines[unit], &end, 10), unit);
        total += strtoul(end, &end, 10);
        lines[unit + 1] = end + 1;
    }
    assert_string_equal(lines[6], "");
    assert_int_equal(total, 3 * 14772512);
    assert_prints(run_nqueens("count", "16", "--units", "5", "--double-check"), lines[5]);
    assert_prints(run_nqueens("count", "16", "--units", "4-5", "--threads", "1"), lines[4]);
    assert_prints(
        run_shell("nqueens count 13 --unique --units 0-$(nqueens count 13 --unique --units 999 "
                  "2>&1 | grep -oP '0-\\K\\d+') | awk '{ sum += $2 } END { print sum / 24 }'"),
        "9233\n");
    for (word_list range = WORDS("6", "3-2", "-1", "1-", "1-2-3", "x", "4294967296"); *range;
         range++)
        assert_refuses(WORDS("count", "16", "--units", *range), NULL, "0-5");
    assert_refuses(WORDS("count", "16", "--units", "0", "--queens", "1:1"), NULL, "empty board");
}

static void a_difference_fails_the_double_check(void **state) {
    const word_list checks[] = {WORDS("count", "12", "--double-check"),
                                WORDS("count", "16", "--double-check", "--units", "0")};
    for (size_t i = 0; i < LENGTH(checks); i++) {
        process *run =
            process_run((launch){.program = MISCOUNTING_PROGRAM, .arguments = checks[i]});
        assert_contains(process_errors(run), "differ");
        assert_string_equal(process_output(run), "");
        assert_int_equal(run->status, 1);
    }
}

static void healthcheck_tells_whether_the_server_is_well(void **state) {
    test_server *server = serve_with("--threads", "1");
    const char *port = text("%d", server->port);
    assert_int_equal(run_nqueens("healthcheck", "--port", port)->status, 0);
    for (word_list name = WORDS("PORT", "NQUEENS_PORT"); *name; name++) {
        launch how = {.arguments = WORDS("healthcheck"),
                      .environment = WORDS(text("%s=%s", *name, port))};
        assert_int_equal(process_run(how)->status, 0);
    }
    server_stop(server);
    assert_int_equal(run_nqueens("healthcheck", "--port", port)->status, 1); // Docker reserves 2
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(count_prints_the_count_alone),
        cmocka_unit_test(count_refuses_bad_arguments),
        cmocka_unit_test(count_fails_if_it_cannot_write),
        cmocka_unit_test(count_shows_progress_on_a_terminal),
        cmocka_unit_test(count_takes_the_constraints_of_solve),
        cmocka_unit_test(units_come_in_order_and_add_up_to_the_count),
        cmocka_unit_test(a_difference_fails_the_double_check),
        cmocka_unit_test(healthcheck_tells_whether_the_server_is_well),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
