// Writes solutions in the formats that the reader takes.
#pragma once

#include "nqueens.h"

typedef enum {
    NQ_FORMAT_COMPACT,
    NQ_FORMAT_ARRAY,
    NQ_FORMAT_BOARD,
    NQ_FORMAT_ROWS,
    NQ_FORMAT_ALGEBRAIC,
    NQ_FORMAT_FEN,
} nq_format;

enum { NQ_MAX_ALGEBRAIC_N = 26 };

typedef struct {
    nq_format format;
    uint32_t n;
    uint32_t base; // the number of the first row and column: 0 or 1
} nq_notation;

// True for the formats that are JSON arrays. The others are plain text that needs no escaping.
bool nq_format_is_json(nq_format format);

// The length of a written solution. It is the same for all, since each uses every column once.
uint64_t nq_solution_length(const nq_notation *notation);

// The writers may overwrite this many bytes past their end, which lets them store whole words.
enum { NQ_WRITER_SLACK = 16 };

// Writes one solution, without quotes or a terminator, and returns its end.
char *nq_write_solution(const nq_notation *notation, const uint32_t *columns, char *text);

// Writes any sorted, distinct queens so that they read back as a solution: in the compact form
// with `_` for an open row, or as `row:column` squares if a row holds two. Returns the end.
char *nq_write_placement(uint32_t n, uint32_t base, const nq_square *queens, size_t count,
                         char *text);
size_t nq_placement_bound(uint32_t n, size_t count);
