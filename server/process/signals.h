// SIGTERM and SIGINT, taken by the main thread when it is ready for them.
#pragma once

#include <stdbool.h>

// Call it before any thread starts. Blocked signals are delivered to process 1 too, which ignores
// those that are left to their default action. Also ignores SIGPIPE and SIGXFSZ.
bool signals_block(void);

// Sleeps for at most `seconds`, and tells whether one of the two came.
bool signals_wait(double seconds);
