// The options of `serve`, as flags and in the environment.
#include <signal.h>

#include "harness/harness.h"

static int port_chosen(word_list arguments, word_list environment) {
    test_server *server =
        server_await(process_start((launch){.arguments = arguments, .environment = environment}));
    get_ok(server, "/health");
    server_stop(server);
    return server->port;
}

static void help_names_every_command_and_option(void **state) {
    process *run = run_nqueens("--help");
    assert_int_equal(run->status, 0);
    for (word_list command = WORDS("serve", "count", "worker", "healthcheck"); *command; command++)
        assert_contains(process_output(run), *command);
    run = run_nqueens("serve", "--help");
    assert_int_equal(run->status, 0);
    for (word_list option =
             WORDS("host", "port", "threads", "kernel", "timeout", "max-timeout", "drain", "queue",
                   "memory", "data-dir", "log", "token", "cors-origin", "nats");
         *option; option++)
        assert_contains(process_output(run), text("--%s", *option));
    assert_contains(process_output(run), "8080");
    run = run_nqueens("--version");
    assert_int_equal(run->status, 0);
    assert_contains(process_output(run), NQUEENS_VERSION);
}

static void says_where_it_listens(void **state) {
    test_server *server = server_await(process_start((launch){.arguments = WORDS("--port=0")}));
    assert_contains(
        process_errors(server->process),
        text("nqueens %s listening on http://127.0.0.1:%d", NQUEENS_VERSION, server->port));
    process_signal(server->process, SIGINT);
    assert_int_equal(process_wait(server->process), 0);
    assert_string_equal(process_output(server->process), "");
}

static void a_flag_beats_nqueens_port_which_beats_port(void **state) {
    int port = free_port();
    const char *taken = text("%d", shared_server()->port);
    assert_int_equal(port_chosen(NULL, WORDS(text("PORT=%d", port))), port);
    port = free_port();
    assert_int_equal(
        port_chosen(NULL, WORDS(text("NQUEENS_PORT=%d", port), text("PORT=%s", taken))), port);
    port = free_port();
    assert_int_equal(port_chosen(WORDS("serve", "--port", text("%d", port)),
                                 WORDS(text("NQUEENS_PORT=%s", taken))),
                     port);
}

static void ignores_the_port_that_kubernetes_injects(void **state) {
    int port = free_port();
    assert_int_equal(
        port_chosen(NULL, WORDS("NQUEENS_PORT=tcp://127.0.0.1:1", "NQUEENS_SERVICE_HOST=127.0.0.1",
                                "NQUEENS_PORT_80_TCP=tcp://127.0.0.1:1", text("PORT=%d", port))),
        port);
}

static void reads_options_from_the_environment(void **state) {
    word_list environment =
        WORDS("NQUEENS_THREADS=3", "NQUEENS_KERNEL=portable", "NQUEENS_MAX_TIMEOUT=45",
              "NQUEENS_CORS_ORIGIN=https://app.example");
    test_server *server = server_start(NULL, environment);
    assert_json(get_ok(server, "/health"), "threads", "3");
    assert_json(get_ok(server, "/health"), "kernel", "'portable'");
    assert_invalid(get(server, "/solve?n=8&timeout=46"), "timeout");
    assert_json(get_ok(server_start(WORDS("--threads=1"), environment), "/health"), "threads", "1");
}

static void a_bad_option_ends_it_with_one_line(void **state) {
    static const char *const bad[][2] = {{"--port", "65536"},
                                         {"--port", "-1"},
                                         {"--port", "80x"},
                                         {"--threads", "-2"},
                                         {"--threads", "1.5"},
                                         {"--kernel", "sse"},
                                         {"--timeout", "0"},
                                         {"--timeout", "nan"},
                                         {"--max-timeout", "-1"},
                                         {"--drain", "soon"},
                                         {"--queue", "-1"},
                                         {"--memory", "0"},
                                         {"--memory", "18446744073709551617"},
                                         {"--log", "xml"},
                                         {"--prot", "1"},
                                         {"--threads", NULL},
                                         {"extra", NULL}};
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_refuses(WORDS("serve", bad[i][0], bad[i][1]), WORDS("PORT=0"), bad[i][0]);
    assert_refuses(NULL, WORDS("PORT=0", "NQUEENS_THREADS=many"), "NQUEENS_THREADS");
    assert_refuses(WORDS("serv"), WORDS("PORT=0"), "did you mean 'serve'");
}

static void a_taken_port_ends_it_with_one_line(void **state) {
    const char *port = text("%d", shared_server()->port);
    assert_refuses(WORDS("serve", "--port", port), NULL, port);
}

static bool cpu_has(const char *kernel) {
#ifdef __x86_64__
    if (strcmp(kernel, "avx2") == 0)
        return __builtin_cpu_supports("avx2");
    if (strcmp(kernel, "avx512") == 0)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
#endif
    return strcmp(kernel, "portable") == 0;
}

static void uses_each_kernel_that_the_cpu_has_and_refuses_the_rest(void **state) {
    const char *best = NULL;
    for (word_list kernel = WORDS("portable", "avx2", "avx512"); *kernel; kernel++) {
        if (!cpu_has(*kernel)) {
            assert_refuses(WORDS("serve", "--port", "0", "--kernel", *kernel), NULL, *kernel);
            assert_refuses(WORDS("count", "8", "--kernel", *kernel), NULL, *kernel);
            continue;
        }
        test_server *server = serve_with("--kernel", *kernel);
        assert_string_equal(json_string(get_ok(server, "/health"), "kernel"), *kernel);
        assert_json(get_ok(server, "/solve?n=14"), "count", "365596");
        best = *kernel;
    }
    assert_string_equal(json_string(get_ok(shared_server(), "/health"), "kernel"), best);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_names_every_command_and_option),
        cmocka_unit_test(says_where_it_listens),
        cmocka_unit_test(a_flag_beats_nqueens_port_which_beats_port),
        cmocka_unit_test(ignores_the_port_that_kubernetes_injects),
        cmocka_unit_test(reads_options_from_the_environment),
        cmocka_unit_test(a_bad_option_ends_it_with_one_line),
        cmocka_unit_test(a_taken_port_ends_it_with_one_line),
        cmocka_unit_test(uses_each_kernel_that_the_cpu_has_and_refuses_the_rest),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
