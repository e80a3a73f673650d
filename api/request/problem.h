// The problem that /solve and /solutions share: a board, its constraints, and how to write on it.
#pragma once

#include "notation/writer.h"
#include "request/cursor.h"
#include "request/squares.h"

#define PUZZLE_PARAMETERS                                                                          \
    (ONLY(N) | ONLY(UNIQUE) | ONLY(QUEENS) | ONLY(BLOCKED) | ONLY(FORMAT) | ONLY(BASE))

typedef struct {
    board_notation notation; // has n
    bool unique;
    squares queens, blocked;
} puzzle;

// Fills `problem` so that puzzle_free is safe, even on a refusal.
void puzzle_read(parameters *given, const nq_budget *budget, puzzle *problem);
void puzzle_free(puzzle *problem);

bool puzzle_is_constrained(const puzzle *problem);
// Refuses a board with more open rows than a search takes.
void puzzle_limit_open_rows(const puzzle *problem, parameters *given);
// The refusal if the given queens conflict, or NULL. Takes time linear in n.
reply *puzzle_refuse_conflicts(const puzzle *problem, const nq_budget *budget);

nq_query puzzle_query(const puzzle *problem);

// Released cursors hold this hash, so it must never change.
uint64_t puzzle_hash(const puzzle *problem);
// A cursor keeps only a solution's open rows, so it is short on any board.
cursor puzzle_cursor(const puzzle *problem, uint64_t position, const uint32_t *columns);
bool puzzle_restore(const puzzle *problem, const cursor *place, uint32_t *columns);
