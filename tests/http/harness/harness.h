// Tests against the real program. A test file includes only this header:
//
//     static void counts(void **state) {
//         assert_json(get_ok(shared_server(), "/solve?n=%d", 8), "count", "92");
//     }
//     int main(void) {
//         const struct CMUnitTest tests[] = {cmocka_unit_test(counts)};
//         return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
//     }
//
// A helper that cannot do its work fails the test, so call them from the test's own thread only.
// What they return lives until finish_http_tests; nothing needs freeing.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

#include "client.h"
#include "expect.h"
#include "process.h"
#include "raw.h"
#include "scratch.h"
#include "server.h"

// Stops every server that still runs, and returns the exit status for main: a failure if any test
// failed or any server ended badly. (cmocka ignores a failure in a group's teardown.)
int finish_http_tests(int failed_tests);
