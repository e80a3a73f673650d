// Sets of squares in requests and replies.
#pragma once

#include "notation/reader/reader.h"
#include "request/parameters.h"

enum { MAX_CONFLICTS = 100 };

// Distinct and sorted by row, then column. Free `items` with nq_free.
typedef struct {
    nq_square *items;
    size_t count;
    bool given;
    // How the text was read; see parsed_board.
    input_notation notation;
    uint32_t base;
    size_t blocked_count;
} squares;

// Reads `queens`, `blocked` or `solution`. For a solution, an `*n` of 0 is set from the text.
squares squares_read(parameters *given, parameter which, uint32_t *n, uint32_t base,
                     const nq_budget *budget);

// Adds `[row, column]` pairs if the set was given, and its size if it is too long to show whole.
void squares_echo(json *out, const char *name, const char *size_name, const squares *set,
                  uint32_t base);

// Adds `read_as`, which says how the text of `board` was read.
void squares_write_read_as(json *out, const squares *board, uint32_t base);

// The squares of `wanted` that `present` lacks, as a new set. False without memory.
bool squares_missing(const squares *wanted, const squares *present, const nq_budget *budget,
                     squares *missing);

typedef struct {
    nq_conflict attacks[MAX_CONFLICTS];
    nq_square on_blocked[MAX_CONFLICTS];
    size_t attack_count, on_blocked_count; // at most MAX_CONFLICTS together
} conflicts;

// `blocked` may be NULL.
nq_status conflicts_find(uint32_t n, const squares *queens, const squares *blocked,
                         const nq_budget *budget, conflicts *found);
void conflicts_write(json *out, const conflicts *found, uint32_t base);
