// Finds how many solutions of a problem come before a given one, as a series of counts.
//
// An earlier solution agrees with this one down to some row, and has its queen further left there.
// So for each open row, count the solutions that keep the queens above it and may use only the
// squares to the left of its queen. The sum is the offset.
#pragma once

#include "request/problem.h"
#include "wide_count.h"

typedef struct {
    const problem_spec *problem;
    const nq_square *solution; // one queen for each row, from the top
    // Mirroring reverses the order. A solution late in the order of an empty board is therefore
    // located as its mirror image, and subtracted from the total, which is far cheaper to count.
    bool mirrored;

    uint32_t row;        // the next to look at
    size_t given_passed; // the problem's queens above that row
    nq_square *queens;   // the problem's, then the solution's in the open rows above
    size_t queen_count;
    nq_square *blocked; // the problem's, then room for one row

    bool total_asked;
    nq_wide total, before;
} locator;

// Start from a zeroed locator. False without memory; locator_free is safe in either case.
bool locator_start(locator *self, const problem_spec *problem, const nq_square *solution,
                   const nq_budget *budget);
void locator_free(locator *self);

// The next count to make, whose result goes to locator_add. False if there is none left.
bool locator_next(locator *self, nq_query *query);
void locator_add(locator *self, nq_count count);
nq_count locator_offset(const locator *self);
