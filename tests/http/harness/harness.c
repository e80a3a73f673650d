#include "harness.h"

int finish_http_tests(int failed_tests) {
    bool clean = stop_all_servers();
    kill_all_processes();
    release_scratch();
    return failed_tests == 0 && clean ? EXIT_SUCCESS : EXIT_FAILURE;
}
