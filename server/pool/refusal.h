// The error for a wait that ended without an answer.
#pragma once

#include "pool/pool.h"

// NULL if the work was done, or if there is nobody left to tell.
reply *refuse_for_outcome(const waiter *ended, const work *wanted, double max_timeout_s);
