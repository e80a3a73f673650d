// Writes solutions in the formats that the reader takes.
#pragma once

#include "nqueens.h"

typedef enum {
    FORMAT_COMPACT,
    FORMAT_ARRAY,
    FORMAT_BOARD,
    FORMAT_ROWS,
    FORMAT_ALGEBRAIC,
    FORMAT_FEN,
    FORMAT_PLAIN,
} board_format;

enum { MAX_ALGEBRAIC_N = 26 };

typedef struct {
    board_format format;
    uint32_t n;
    uint32_t base; // the number of the first row and column: 0 or 1
} board_notation;

// True for the formats that are JSON arrays. The others are plain text that needs no escaping.
bool format_is_json(board_format format);

// The length of a written solution. It is the same for all, since each uses every column once.
uint64_t solution_length(const board_notation *notation);

// The writers may overwrite this many bytes past their end, which lets them store whole words.
enum { WRITER_SLACK = 16 };

// Writes one solution, without quotes or a terminator, and returns its end.
char *write_solution(const board_notation *notation, const uint32_t *columns, char *text);

// Writes any sorted, distinct queens so that they read back as a solution: in the compact form
// with `_` for an open row, or as `row:column` squares if a row holds two. Returns the end.
char *write_placement(uint32_t n, uint32_t base, const nq_square *queens, size_t count, char *text);
size_t placement_length_bound(uint32_t n, size_t count);
