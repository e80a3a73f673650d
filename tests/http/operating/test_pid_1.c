// In a container the server is process 1, which ignores every signal that it does not handle.
#include <signal.h>
#include <unistd.h>

#include "inspect.h"

static pid_t only_child(const process *parent) {
    const char *found = process_output(process_run((launch){
        .program = "sh",
        .arguments =
            WORDS("-c", text("grep -ls '^PPid:.%d$' /proc/[0-9]*/status", (int)parent->pid))}));
    return (pid_t)strtol(found + strlen("/proc/"), NULL, 10);
}

static void process_one_drains_on_sigterm(void **state) {
    test_server *server = server_await(process_start(
        (launch){.program = "unshare",
                 .arguments = WORDS("--map-root-user", "--pid", "--kill-child", NQUEENS_PROGRAM,
                                    "--port", "0", "--drain", "0.2", NO_DEADLINE)}));
    server->stopped = true;
    pid_t inner = only_child(server->process);
    assert_true(inner > 1);
    assert_contains(read_file(text("/proc/%d/status", (int)inner)),
                    text("NSpid:\t%d\t1\n", (int)inner));
    int stream = raw_get(server, "/solutions?n=15&format=board");
    raw_read_until(stream, "]]\n");
    assert_becomes_idle(server);
    transfer *endless = begin_request(server, (http_request){.target = ENDLESS_COUNT});
    await_metric(server, "requests_in_pool", 1);
    assert_int_equal(kill(inner, SIGTERM), 0);
    assert_error(finish_request(endless), 503, "unavailable");
    assert_int_equal(process_wait(server->process), 0);
    close(stream);
}

int main(void) {
    skip_all_unless("unshare --map-root-user --pid --kill-child true");
    const struct CMUnitTest tests[] = {cmocka_unit_test(process_one_drains_on_sigterm)};
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
