// A thread may be stuck on a disk or a network when the process has to end.
#pragma once

#include <pthread.h>
#include <stdbool.h>

// Joins the thread if it ends within a moment, and otherwise detaches it.
bool timed_join(pthread_t thread);
