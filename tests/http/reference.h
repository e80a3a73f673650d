// What the server's answers are held against. It shares no code with the product.
#pragma once

#include "harness/harness.h"

enum { NAIVE_MAX_N = 24 };

// Rows and columns count from 1, as in the API.
typedef struct {
    int n;
    bool unique;
    int queen[NAIVE_MAX_N + 1]; // each row's given column, or 0
    bool blocked[NAIVE_MAX_N + 1][NAIVE_MAX_N + 1];
    int limit; // stop after so many solutions; 0 finds all
} naive_problem;

typedef struct {
    int n, count;
    int (*columns)[NAIVE_MAX_N]; // columns[i][0] is the column in row 1 of solution i
} solution_list;

// Whether `column` is free of the queens in the first `row` entries of `columns`.
bool is_safe(const int *columns, int row, int column);
// In lexicographic order, by trying every column of every row.
solution_list naive_solve(naive_problem problem);
#define naive(...) naive_solve((naive_problem){__VA_ARGS__})
// At most `limit` solutions from `offset` on.
solution_list slice(solution_list list, int offset, int limit);
// A board of up to 10 rows, with a few given queens and blocked squares that do not conflict.
naive_problem random_problem(uint64_t *random);
// The problem as query parameters.
const char *naive_query(const naive_problem *problem);

#define ALL_FORMATS WORDS("compact", "array", "board", "rows", "algebraic", "fen", "plain")
// One solution as JSON.
const char *solution_json(int n, const int *columns, const char *format, int base);
// The reply's `solutions` must be exactly these.
void assert_formatted(const http_reply *reply, solution_list list, const char *format, int base);
void assert_solutions(const http_reply *reply, solution_list list); // compact, from 1

// Reads a compact solution of any size, and fails the test unless it is a valid one.
const int *read_valid_solution(int n, const char *compact);
// A solution by the explicit construction for n = 0 or 4 (mod 6): the even columns, then the odd.
int staircase_column(int n, int row);
// That solution as "2,4,...", with `_` in each row from `first_open` on at steps of `open_step`.
const char *staircase(int n, int first_open, int open_step);
