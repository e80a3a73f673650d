#include "harness.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define POLL_SECONDS 0.004

static process *all_processes;

static size_t count_words(word_list words) {
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

static bool names_variable(word_list settings, const char *variable) {
    size_t length = strcspn(variable, "=");
    for (; settings && *settings; settings++)
        if (strcspn(*settings, "=") == length && strncmp(*settings, variable, length) == 0)
            return true;
    return false;
}

static char **child_environment(word_list settings, const char *state_home) {
    size_t most = count_words((word_list)environ) + count_words(settings) + 2;
    char **variables = scratch_memory(most * sizeof *variables), **next = variables;
    for (char **inherited = environ; *inherited; inherited++)
        if (strncmp(*inherited, "NQUEENS_", 8) != 0 && !names_variable(settings, *inherited) &&
            !names_variable(WORDS("PORT", "XDG_STATE_HOME"), *inherited))
            *next++ = *inherited;
    if (!names_variable(settings, "XDG_STATE_HOME"))
        *next++ = text("XDG_STATE_HOME=%s", state_home);
    for (; settings && *settings; settings++)
        if (strchr(*settings, '='))
            *next++ = (char *)*settings;
    return variables;
}

static int open_output(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0600);
    assert_true(descriptor >= 0);
    return descriptor;
}

process *process_start(launch how) {
    process *child = scratch_memory(sizeof *child);
    child->directory = scratch_directory();
    size_t argument_count = count_words(how.arguments);
    char **arguments = scratch_memory((argument_count + 2) * sizeof *arguments);
    arguments[0] = (char *)(how.program ? how.program : NQUEENS_PROGRAM);
    for (size_t i = 0; i < argument_count; i++)
        arguments[i + 1] = (char *)how.arguments[i];
    char **environment = child_environment(how.environment, child->directory);
    int output = open_output(text("%s/output", child->directory));
    int errors = open_output(text("%s/errors", child->directory));
    if (how.terminal) {
        close(errors);
        errors = open_output(how.terminal);
    }

    child->pid = fork();
    if (child->pid == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && dup2(output, STDOUT_FILENO) >= 0 &&
            dup2(errors, STDERR_FILENO) >= 0)
            execvpe(arguments[0], arguments, environment);
        _exit(127);
    }
    close(output);
    close(errors);
    assert_true(child->pid > 0);
    child->next = all_processes;
    all_processes = child;
    return child;
}

void process_signal(process *child, int signal) {
    if (!child->ended) // or else its number may be another's by now
        kill(child->pid, signal);
}

bool process_ends(process *child, double seconds) {
    double deadline = seconds_now() + seconds;
    while (!child->ended) {
        int status;
        if (waitpid(child->pid, &status, WNOHANG) == child->pid) {
            child->ended = true;
            child->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        } else if (seconds_now() >= deadline) {
            return false;
        } else {
            sleep_seconds(POLL_SECONDS);
        }
    }
    return true;
}

int process_wait(process *child) {
    bool ended = process_ends(child, MAX_WAIT_SECONDS);
    const char *errors = process_errors(child);
    if (!ended || strstr(errors, "Sanitizer") || strstr(errors, "runtime error:")) {
        fputs(errors, stderr); // cmocka would cut it short
        fail_msg("the process %s", ended ? "has a sanitizer's report" : "did not end");
    }
    return child->status;
}

process *process_run(launch how) {
    process *child = process_start(how);
    process_wait(child);
    return child;
}

const char *process_output(const process *child) {
    return read_file(text("%s/output", child->directory));
}

const char *process_errors(const process *child) {
    return read_file(text("%s/errors", child->directory));
}

const char *process_await_errors(process *child, const char *marker) {
    double deadline = seconds_now() + MAX_WAIT_SECONDS;
    for (;;) {
        bool last_look = process_ends(child, POLL_SECONDS) || seconds_now() > deadline;
        const char *errors = process_errors(child), *found = strstr(errors, marker);
        if (found && strchr(found, '\n'))
            return found;
        if (last_look)
            fail_msg("no line with '%s' on standard error: %s", marker, errors);
    }
}

double process_cpu_seconds(const process *child) {
    clockid_t clock;
    struct timespec used;
    assert_int_equal(clock_getcpuclockid(child->pid, &clock), 0);
    assert_int_equal(clock_gettime(clock, &used), 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

long process_status_number(const process *child, const char *name) {
    const char *line = strstr(read_file(text("/proc/%d/status", child->pid)), text("\n%s:", name));
    assert_non_null(line);
    return strtol(strchr(line, ':') + 1, NULL, 10);
}

void kill_all_processes(void) {
    for (; all_processes; all_processes = all_processes->next) {
        process_signal(all_processes, SIGKILL);
        process_ends(all_processes, MAX_WAIT_SECONDS);
    }
}
