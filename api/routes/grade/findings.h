// What is wrong with a program's output: gathered board by board, and written as the reply.
#pragma once

#include "notation/listing/listing.h"
#include "request/problem.h"
#include "routes/grade/solution_set.h"

enum { MAX_LISTED = 100 };

typedef struct {
    uint64_t total;
    buffer items; // the first MAX_LISTED as JSON, with commas between
} finding_list;

typedef struct {
    const problem_spec *problem;
    const nq_budget *budget;
    uint64_t boards;
    solution_set solutions; // the valid boards; with `unique`, the least image of each
    finding_list invalid, repeated, missing;
    bool in_order;
    bool has_previous;
    uint32_t previous[MAX_LISTING_N]; // the last board that had a queen in every row
} findings;

// Those that return a bool return false without memory. findings_free takes a zeroed structure too.
bool findings_start(findings *self, const problem_spec *problem, size_t text_length,
                    const nq_budget *budget);
void findings_free(findings *self);

// Takes the next board of the text, or a damaged one.
bool findings_check(findings *self, const listing_part *part);
// Takes a solution of the problem, and lists it as missing if the text lacks it.
void findings_expect(findings *self, const uint32_t *columns);

// `count` is NULL if it is not known.
reply *findings_reply(findings *self, const nq_count *count);
