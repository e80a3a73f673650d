// Looks into a server, so that tests wait for states and never for lengths of time.
#pragma once

#include "harness/harness.h"

// One sample of /metrics, named with its labels but without the prefix; 0 if it is absent.
double metric(const test_server *server, const char *name);
// Fails the test if the sample does not reach `value`.
void await_metric(const test_server *server, const char *name, double value);
// Waits until the server has no request or piece left, and shows that it then computes nothing.
void assert_becomes_idle(const test_server *server);

int open_descriptors(const test_server *server);
// Ends the test program as a skip unless the command succeeds.
void skip_all_unless(const char *shell_command);

// Work that lasts far longer than any test, and is not refused by a server started with
// NO_DEADLINE.
#define NO_DEADLINE "--timeout", "10000000", "--max-timeout", "10000000"
#define ENDLESS_COUNT "/solve?n=22"
