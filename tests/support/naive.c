#include "support/naive.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_UNIQUE = 64 };
static const uint32_t OPEN = UINT32_MAX;

static void *must(void *block) {
    if (!block)
        abort();
    return block;
}

void append_solution(solution_list *list, const uint32_t *columns) {
    size_t bytes = list->n * sizeof *columns;
    if ((list->count & (list->count - 1)) == 0)
        list->columns = must(realloc(list->columns, (2 * list->count + 1) * bytes));
    memcpy(list->columns + list->count++ * list->n, columns, bytes);
}

static bool comes_before(const uint32_t *first, const uint32_t *second, uint32_t n) {
    for (uint32_t row = 0; row < n; row++)
        if (first[row] != second[row])
            return first[row] < second[row];
    return false;
}

static bool is_least(const uint32_t *columns, uint32_t n) {
    uint32_t image[LARGEST_UNIQUE], turned[LARGEST_UNIQUE] = {0}, mirrored[LARGEST_UNIQUE];
    memcpy(image, columns, n * sizeof *columns);
    for (int turns = 0; turns < 4; turns++) {
        for (uint32_t row = 0; row < n; row++) {
            mirrored[row] = n - 1 - image[row];
            turned[image[row]] = n - 1 - row;
        }
        if (comes_before(image, columns, n) || comes_before(mirrored, columns, n))
            return false;
        memcpy(image, turned, n * sizeof *columns);
    }
    return true;
}

// How many queens stand on each column, then on each diagonal one way and the other.
static int *lines_of(uint32_t n) {
    return must(calloc(5 * (size_t)n, sizeof(int)));
}

static int add_queen(int *lines, uint32_t n, uint32_t row, uint32_t column, int change) {
    return (lines[column] += change) + (lines[n + row + column] += change) +
           (lines[4 * n + row - column] += change);
}

bool naive_is_blocked(const nq_query *query, uint32_t row, uint32_t column) {
    for (size_t i = 0; i < query->blocked_count; i++)
        if (query->blocked[i].row == row && query->blocked[i].column == column)
            return true;
    return false;
}

static void fill(const nq_query *query, uint32_t row, uint32_t *columns, int *lines,
                 solution_list *list) {
    uint32_t n = query->n;
    while (row < n && columns[row] != OPEN)
        row++;
    if (row == n) {
        if (naive_is_solution(query, columns) && (!query->unique || is_least(columns, n)))
            append_solution(list, columns);
        return;
    }
    for (columns[row] = 0; columns[row] < n; columns[row]++) {
        if (add_queen(lines, n, row, columns[row], 1) == 3 &&
            !naive_is_blocked(query, row, columns[row]))
            fill(query, row + 1, columns, lines, list);
        add_queen(lines, n, row, columns[row], -1);
    }
    columns[row] = OPEN;
}

solution_list naive_solutions(const nq_query *query) {
    solution_list list = {.n = query->n};
    uint32_t *columns = must(malloc(query->n * sizeof *columns));
    int *lines = lines_of(query->n);
    memset(columns, 0xff, query->n * sizeof *columns);
    for (size_t i = 0; i < query->queen_count; i++) {
        columns[query->queens[i].row] = query->queens[i].column;
        add_queen(lines, query->n, query->queens[i].row, query->queens[i].column, 1);
    }
    fill(query, 0, columns, lines, &list);
    free(columns);
    free(lines);
    return list;
}

bool naive_is_solution(const nq_query *query, const uint32_t *columns) {
    int *lines = lines_of(query->n);
    bool valid = true;
    for (uint32_t row = 0; valid && row < query->n; row++)
        valid = columns[row] < query->n && add_queen(lines, query->n, row, columns[row], 1) == 3;
    free(lines);
    for (size_t i = 0; valid && i < query->queen_count; i++)
        valid = columns[query->queens[i].row] == query->queens[i].column;
    for (size_t i = 0; valid && i < query->blocked_count; i++)
        valid = columns[query->blocked[i].row] != query->blocked[i].column;
    return valid;
}
