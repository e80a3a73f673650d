// A walk passes through the solutions of a grid. The task around it (walk.c) applies the offset and
// the limit, holds solutions until they are read, and runs the counts that the walk asks for.
#pragma once

#include "search/reduced_board.h"
#include "task.h"

// A page that ends within this many solutions may end at once, and gets no estimate.
enum { NQ_NEAR = 20000 };

// A walk's own structure begins with this.
typedef struct {
    nq_problem *problem;
    nq_grid grid;
    bool unique;
    nq_kernel kernel;
    double wanted; // the offset plus the limit, or infinity; 0 if that tells nothing of the work
    uint64_t skip; // what is left of the offset; the walk lowers it when it jumps

    nq_ticks balance;
    double steps_done;  // as of the start of this run
    double steps_total; // the walk's estimate
    double expected;    // how many solutions it expects to find, if that helps to tell its pace
    nq_status status;   // a walk that fails sets this and pauses
    nq_count jumped;    // solutions that it passed without finding them
    uint8_t columns[NQ_MASK_BITS]; // the last solution found

    // A walk may open a count here and pause. It goes on when that is done, and closes it.
    nq_task *helper;
} nq_walk;

typedef struct {
    size_t size; // of the walk's structure, which starts zeroed
    // With `resume`, `columns` holds the solution to go on after. May be NULL.
    void (*start)(nq_walk *walk, bool resume);
    nq_outcome (*next)(nq_walk *walk);
} nq_walk_type;

extern const nq_walk_type nq_backtrack_2d, nq_backtrack_1d; // backtrack.c
extern const nq_walk_type nq_ordered_walk;                  // ordered.c: lists
extern const nq_walk_type nq_counting_walk;                 // counting.c: only counts

// Takes over `problem`, even if it fails.
nq_status nq_walk_open(const nq_walk_type *type, const nq_query *query, nq_problem *problem,
                       nq_task **task);

// Closes the helper, which is done, and returns its count.
nq_count nq_walk_collect(nq_walk *walk);
