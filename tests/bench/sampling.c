// Measures the accuracy of random draws and of estimates, from the weights of many paths.
//
//   bench_sampling N BLOCKED_PERCENT PATHS SAMPLES [COUNT]
//
// It prints, in this order:
// - the variance of a weight over its mean squared;
// - for draws, the total variation distance from uniform, and the chance of the least likely
//   solution over its fair chance;
// - for estimates from SAMPLES paths each, the percentage that are called reliable, and the
//   percentages of those and of the others that lie within two errors of COUNT. Without COUNT, the
//   estimate from all paths stands for it.
#include "allocate.h"
#include "random.h"
#include "search/sampling/random_task.h"
#include "search/sampling/weight_sums.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void *allocate(size_t count, size_t size) {
    void *block = nq_allocate(NULL, count, size);
    if (!block)
        abort();
    return block;
}

static nq_problem *blocked_board(uint32_t n, uint32_t percent) {
    nq_square *blocked = allocate((size_t)n * n, sizeof *blocked);
    nq_query query = {.n = n, .blocked = blocked};
    uint64_t random = 1;
    for (uint32_t square = 0; square < n * n; square++)
        if (nq_random_below(&random, 100) < percent)
            blocked[query.blocked_count++] = (nq_square){square / n, square % n};
    nq_problem *problem;
    if (nq_problem_create(&query, &problem) != NQ_OK)
        abort();
    nq_free(blocked);
    return problem;
}

static nq_sample *follow_paths(const nq_problem *problem, size_t count) {
    nq_sample *samples = allocate(count, sizeof *samples);
    static uint16_t ignored[NQ_MAX_SAMPLED_ROWS];
    nq_path_start start = {0};
    nq_weighted_path path = {0};
    nq_nanos ample = INT64_MAX;
    if (!nq_path_start_create(&start, problem) || !nq_path_start_prepare(&start, &ample) ||
        !nq_weighted_path_create(&path, &start))
        abort();
    for (size_t i = 0; i < count; i++) {
        samples[i].columns = ignored;
        nq_weighted_path_begin(&path, nq_random_at(0, i), &samples[i]);
        nq_weighted_path_run(&path, &ample);
    }
    nq_weighted_path_destroy(&path);
    nq_path_start_destroy(&start);
    return samples;
}

static nq_estimate estimate_from(const nq_sample *samples, size_t count) {
    nq_weight_sums sums = {0};
    for (size_t i = 0; i < count; i++)
        nq_add_sample(&sums, &samples[i]);
    return nq_mean_weight(&sums);
}

static int ascending(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

// One step of a chain that proposes each of the ascending `weights` equally often.
static void step_chain(const double *weights, double *chances, size_t count) {
    double heavier_ratios = 0, lighter_chances = 0, lighter_weights = 0;
    for (size_t i = 0; i < count; i++)
        heavier_ratios += chances[i] / weights[i];
    for (size_t i = 0; i < count; i++) {
        double chance = chances[i], weight = weights[i];
        double arrivals = lighter_chances + weight * heavier_ratios;
        double refusals = (double)i - lighter_weights / weight;
        chances[i] = (arrivals + chance * refusals) / (double)count;
        heavier_ratios -= chance / weight;
        lighter_chances += chance;
        lighter_weights += weight;
    }
}

// Computes the chain's law exactly. A draw is uniform if each path's chance of being chosen is in
// proportion to its weight.
static void print_distance(const nq_sample *samples, size_t count, double log_mean) {
    double *weights = allocate(count, sizeof *weights), *chances = allocate(count, sizeof *chances);
    size_t hits = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(samples[i].log_weight))
            weights[hits++] = exp(samples[i].log_weight - log_mean) / (double)count;
    qsort(weights, hits, sizeof *weights, ascending);
    for (size_t i = 0; i < hits; i++)
        chances[i] = 1 / (double)hits;
    for (uint32_t step = 1; step < NQ_RANDOM_TUNING.chain_length; step++)
        step_chain(weights, chances, hits);
    double distance = 0, least = 1;
    for (size_t i = 0; i < hits; i++) {
        distance += fabs(chances[i] - weights[i]) / 2;
        least = fmin(least, chances[i] / weights[i]);
    }
    printf(" %.1g %.3f", distance, least);
    nq_free(weights);
    nq_free(chances);
}

static void print_percent(size_t part, size_t whole) {
    if (whole)
        printf(" %.1f", 100 * (double)part / (double)whole);
    else
        printf(" -");
}

static void print_coverage(const nq_sample *samples, size_t count, size_t each, double log10_true) {
    size_t estimates[2] = {0}, within[2] = {0}; // by whether they are called reliable
    for (size_t first = 0; first + each <= count; first += each) {
        nq_estimate estimate = estimate_from(samples + first, each);
        double error = fabs(pow(10, log10_true - estimate.log10) - 1);
        estimates[estimate.reliable]++;
        within[estimate.reliable] += estimate.hits && error <= 2 * estimate.relative_error;
    }
    print_percent(estimates[true], count / each);
    print_percent(within[true], estimates[true]);
    print_percent(within[false], estimates[false]);
}

int main(int argc, char **argv) {
    size_t each = argc < 5 ? 0 : strtoul(argv[4], NULL, 10);
    if (!each) {
        fputs("usage: bench_sampling N BLOCKED_PERCENT PATHS SAMPLES [COUNT]\n", stderr);
        return EXIT_FAILURE;
    }
    nq_problem *problem =
        blocked_board((uint32_t)strtoul(argv[1], NULL, 10), (uint32_t)strtoul(argv[2], NULL, 10));
    size_t count = strtoul(argv[3], NULL, 10);
    nq_sample *samples = follow_paths(problem, count);
    nq_estimate all = estimate_from(samples, count);
    printf("%.2f", all.relative_error * all.relative_error * (double)count);
    print_distance(samples, count, all.log10 * M_LN10);
    print_coverage(samples, count, each, argc > 5 ? log10(strtod(argv[5], NULL)) : all.log10);
    putchar('\n');
    nq_free(samples);
    nq_problem_free(problem);
    return EXIT_SUCCESS;
}
