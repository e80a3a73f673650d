// An enumerator is a search that yields the solutions of a reduced board one at a time. The task
// around it (enumerator.c) applies the offset and the limit, and holds solutions until they are
// read. It also runs subcounts: counting tasks by which an enumerator passes many solutions at
// once. Searches that yield no solution use this task too, as a way to pause and to run subcounts.
#pragma once

#include "search/pausing.h"
#include "search/reduced_board.h"
#include "task.h"

// A page that ends within this many solutions may be found at once, and gets no forecast.
enum { NQ_NEAR_OFFSET = 20000 };

// An enumerator's own structure begins with this.
typedef struct {
    nq_problem *problem;
    nq_reduced_board board;
    bool unique;
    nq_kernel kernel;
    double wanted; // the offset plus the limit, or infinity; 0 if that tells nothing of the work
    uint64_t skip; // what is left of the offset; the enumerator lowers it when it jumps

    nq_nanos time_left;
    double steps_done;  // as of the start of this run
    double steps_total; // the enumerator's forecast
    double expected;    // solutions that it expects to find; 0 if their rate would mislead
    nq_status status;   // an enumerator that fails sets this and pauses
    nq_count jumped;    // solutions that it passed without finding them
    uint8_t columns[NQ_MASK_BITS];  // the last solution found
    uint64_t squares_tried, checks; // as in nq_progress

    // An enumerator may open a count here and pause. It goes on when that is done, and closes it.
    nq_task *subcount;
    double steps_after_subcount; // in a count: the forecast for the subcounts that will follow
} nq_enumerator;

typedef struct {
    size_t size; // of the enumerator's structure, which starts zeroed
    // With `resume`, `columns` holds the solution to go on after. May be NULL.
    void (*start)(nq_enumerator *enumerator, bool resume);
    nq_outcome (*next)(nq_enumerator *enumerator);
} nq_enumerator_type;

extern const nq_enumerator_type nq_backtrack_2d, nq_backtrack_1d; // lesson/
extern const nq_enumerator_type nq_ordered_search;                // listing/
extern const nq_enumerator_type nq_cheaper_count;                 // counting/; yields no solution

// Takes over `problem`, even if it fails.
nq_status nq_enumerator_open(const nq_enumerator_type *type, const nq_query *query,
                             nq_problem *problem, nq_task **task);

// The enumerator of a task that nq_enumerator_open made, to give it more than a query holds.
void *nq_enumerator_of(nq_task *task);

// Closes the subcount, which is done, and returns its count.
nq_count nq_finish_subcount(nq_enumerator *enumerator);
