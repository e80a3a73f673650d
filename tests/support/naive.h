// A slow and obvious solver that shares no code with the library, to test it against.
#pragma once

#include "nqueens.h"

typedef struct {
    uint32_t n;
    size_t count;
    uint32_t *columns; // `count` solutions of n columns each; the caller frees it
} solution_list;

void append_solution(solution_list *list, const uint32_t *columns);

bool naive_is_blocked(const nq_query *query, uint32_t row, uint32_t column);

// Every solution in order. Of `query` it reads n, `unique`, `queens` and `blocked`.
solution_list naive_solutions(const nq_query *query);

// Whether `columns` is a solution that keeps the queens and blocked squares. Linear time.
bool naive_is_solution(const nq_query *query, const uint32_t *columns);
