// Runs the `console` blocks of the documentation against a real server. In such a block "$ " starts
// a command, "> " continues it, and every other line is its expected output.
#include "harness/harness.h"

static bool starts_with(const char *line, const char *start) {
    return line && strncmp(line, start, strlen(start)) == 0;
}

static const char *aimed_at(const test_server *server, const char *command) {
    static const char address[] = "localhost:8080";
    for (const char *found; (found = strstr(command, address)) != NULL;)
        command = text("%.*s127.0.0.1:%d%s", (int)(found - command), command, server->port,
                       found + strlen(address));
    return command;
}

// Times differ from run to run, and so does the last line's end.
static const char *comparable(const char *output) {
    static const char time_field[] = "_ms\":";
    char *copy = text("%s", output);
    for (char *number = copy; (number = strstr(number, time_field)) != NULL;) {
        number += strlen(time_field);
        const char *rest = number + strspn(number, "0123456789.");
        memmove(number, rest, strlen(rest) + 1);
    }
    size_t length = strlen(copy);
    if (length > 0 && copy[length - 1] == '\n')
        copy[length - 1] = '\0';
    return copy;
}

static void run_example(const test_server *server, const char *command, const char *expected) {
    const char *script =
        text("nqueens() { \"$0\" \"$@\"; }; build/nqueens() { nqueens \"$@\"; }\n%s",
             aimed_at(server, command));
    word_list arguments = WORDS("-e", "-o", "pipefail", "-c", script, NQUEENS_PROGRAM);
    process *run = process_run(
        (launch){.program = "bash", .arguments = arguments, .environment = WORDS("no_proxy=*")});
    if (run->status != 0 || strcmp(comparable(process_output(run)), comparable(expected)) != 0)
        fail_msg("%s\nended with %d after %.500s%.200s", command, run->status, process_output(run),
                 process_errors(run));
}

static void run_page(const char *path) {
    word_list probe = WORDS("-c", "command -v curl && command -v jq");
    if (process_run((launch){.program = "sh", .arguments = probe})->status != 0)
        exit(EXIT_SKIPPED);
    test_server *server = serve_with("--threads", "2");
    char *rest = read_file(path);
    int examples = 0;
    while (rest) {
        if (!starts_with(strsep(&rest, "\n"), "```console"))
            continue;
        for (; starts_with(rest, "$ "); examples++) {
            const char *command = strsep(&rest, "\n") + 2, *expected = "";
            while (starts_with(rest, "> "))
                command = text("%s\n%s", command, strsep(&rest, "\n") + 2);
            while (rest && !starts_with(rest, "$ ") && !starts_with(rest, "```"))
                expected = text("%s%s\n", expected, strsep(&rest, "\n"));
            run_example(server, command, expected);
        }
    }
    assert_true(examples > 0);
    assert_int_equal(examples, count_occurrences(read_file(path), "\n$ "));
}

static void the_recipes_work(void **state) {
    run_page(NQUEENS_SOURCE "/docs/recipes.md");
}

static void the_examples_of_the_backtrackers_page_work(void **state) {
    run_page(NQUEENS_SOURCE "/docs/backtrackers.md");
}

static void the_examples_of_the_api_page_work(void **state) {
    run_page(NQUEENS_SOURCE "/docs/api.md");
}

static void the_examples_of_the_readme_work(void **state) {
    run_page(NQUEENS_SOURCE "/README.md");
}

static void the_examples_of_the_commands_page_work(void **state) {
    run_page(NQUEENS_SOURCE "/docs/commands.md");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_of_the_readme_work),
        cmocka_unit_test(the_recipes_work),
        cmocka_unit_test(the_examples_of_the_commands_page_work),
        cmocka_unit_test(the_examples_of_the_backtrackers_page_work),
        cmocka_unit_test(the_examples_of_the_api_page_work),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
