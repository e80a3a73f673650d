#include "inspect.h"

#include <dirent.h>

double metric(const test_server *server, const char *name) {
    const char *start = text("\nnqueens_%s ", name);
    const char *line = strstr(get_ok(server, "/metrics")->body, start);
    return line ? strtod(line + strlen(start), NULL) : 0;
}

void await_metric(const test_server *server, const char *name, double value) {
    double deadline = seconds_now() + MAX_WAIT_SECONDS, seen;
    while ((seen = metric(server, name)) != value) {
        if (seconds_now() > deadline)
            fail_msg("%s stays at %g, not %g", name, seen, value);
        sleep_seconds(0.02);
    }
}

void assert_becomes_idle(const test_server *server) {
    double deadline = seconds_now() + MAX_WAIT_SECONDS, before;
    do {
        assert_true(seconds_now() < deadline);
        await_metric(server, "requests_in_pool", 0);
        await_metric(server, "workers_busy", 0);
        before = metric(server, "worker_cpu_seconds_total");
        sleep_seconds(0.05);
    } while (metric(server, "worker_cpu_seconds_total") != before);
}

int open_descriptors(const test_server *server) {
    DIR *folder = opendir(text("/proc/%d/fd", (int)server->process->pid));
    assert_non_null(folder);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

void skip_all_unless(const char *shell_command) {
    if (process_run((launch){.program = "sh", .arguments = WORDS("-c", shell_command)})->status) {
        printf("Skipped, because this fails here: %s\n", shell_command);
        finish_http_tests(0);
        exit(EXIT_SKIPPED);
    }
}
