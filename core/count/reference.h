// The colour split at its plainest. It is no part of the library: read it first, and let the tests
// hold the fast counter to it.
#pragma once

#include <stdint.h>

enum { NQ_REFERENCE_MAX_N = 14 }; // which takes seconds

// The solutions of the n-board that have exactly `white_queens` queens on white squares.
uint64_t nq_reference_split(unsigned n, unsigned white_queens);
