// nqueens count N --units A-B: counts those units on all threads, and prints their sums in order.
#pragma once

#include "commands/foreground.h"

#define DIFFERENCE_ADVICE "That is a bug or a fault of this machine; please report it."

// Returns the exit status.
int count_units(foreground *runner, invocation *call, uint32_t n);
