// The commands `count` and `healthcheck`.
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "harness/harness.h"

static void assert_prints(const process *run, const char *output) {
    assert_string_equal(process_errors(run), "");
    assert_string_equal(process_output(run), output);
    assert_int_equal(run->status, 0);
}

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
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    process *run = process_start((launch){.arguments = WORDS("count", "22", "--threads", "1"),
                                          .terminal = ptsname(terminal)});
    assert_contains(raw_read_until(terminal, "%"), "\r");
    process_signal(run, SIGTERM);
    assert_int_not_equal(process_wait(run), 0);
    assert_string_equal(process_output(run), ""); // never a partial count
    close(terminal);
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
        cmocka_unit_test(healthcheck_tells_whether_the_server_is_well),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
