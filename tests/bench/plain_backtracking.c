// The baseline of the benchmarks: textbook backtracking on bit masks, halved by the mirror.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_N = 27 }; // its count still fits 64 bits with room to spare

// `rising` and `falling` are the columns of this row that earlier queens attack diagonally.
static uint64_t count_completions(uint32_t free_columns, uint32_t rising, uint32_t falling) {
    if (free_columns == 0)
        return 1;
    uint64_t count = 0;
    uint32_t safe = free_columns & ~(rising | falling);
    while (safe) {
        uint32_t queen = safe & -safe;
        safe ^= queen;
        count +=
            count_completions(free_columns ^ queen, (rising | queen) >> 1, (falling | queen) << 1);
    }
    return count;
}

static uint64_t count_with_first_queen(long n, long column) {
    uint32_t queen = 1U << column;
    return count_completions(((1U << n) - 1) ^ queen, queen >> 1, queen << 1);
}

int main(int argc, char **argv) {
    char *end = NULL;
    long n = argc == 2 ? strtol(argv[1], &end, 10) : 0;
    if (n < 1 || n > MAX_N || *end) {
        fprintf(stderr, "usage: bench_plain_backtracking N, with N from 1 to %d\n", MAX_N);
        return 2;
    }
    uint64_t count = n % 2 ? count_with_first_queen(n, n / 2) : 0;
    for (long column = 0; column < n / 2; column++)
        count += 2 * count_with_first_queen(n, column);
    printf("%" PRIu64 "\n", count);
    return 0;
}
