#include "search/sampling/weighted_path.h"

#include "random.h"
#include "search/sampling/completions.h"

#include <math.h>
#include <string.h>

enum { COPY_NANOS = 2, QUEEN_NANOS = 40, UPDATE_SPACING = 12 };

// The last rows are counted exactly once they are expected to have this few solutions. Counting
// earlier lowers the variance of a weight by less than it adds to its cost.
static const double FEW_SOLUTIONS = 10;

bool nq_weighted_path_create(nq_weighted_path *path, const nq_path_start *start) {
    const nq_beliefs *first = &start->beliefs;
    path->start = start;
    path->beliefs.line_count = first->line_count;
    return nq_beliefs_create(&path->beliefs, first->row_count, first->square_count,
                             first->line_count, start->problem->budget);
}

void nq_weighted_path_destroy(nq_weighted_path *path) {
    nq_beliefs_destroy(&path->beliefs);
}

void nq_weighted_path_begin(nq_weighted_path *path, uint64_t seed, nq_sample *sample) {
    const nq_beliefs *first = &path->start->beliefs;
    nq_beliefs *beliefs = &path->beliefs;
    path->sample = sample;
    path->random = seed;
    path->stage = NQ_COPYING_START;
    sample->log_weight = 0;
    sample->spent = 0;
    sample->is_exact = true;
    beliefs->row_count = beliefs->position = 0;
    beliefs->square_count = first->square_count;
    beliefs->row_factor = first->row_factor;
    memset(beliefs->is_taken, 0, first->line_count * sizeof *first->is_taken);
    memcpy(beliefs->line_odds, first->line_odds, first->line_count * sizeof *first->line_odds);
}

// False once there is none left.
static bool copy_next_row(nq_weighted_path *path, nq_nanos *time_left) {
    const nq_beliefs *first = &path->start->beliefs;
    nq_beliefs *beliefs = &path->beliefs;
    if (beliefs->row_count == first->row_count)
        return false;
    nq_free_row row = first->rows[beliefs->row_count];
    beliefs->rows[beliefs->row_count++] = row;
    memcpy(beliefs->squares + row.first, first->squares + row.first,
           row.count * sizeof *first->squares);
    *time_left -= COPY_NANOS * (nq_nanos)row.count;
    return true;
}

static nq_free_row remove_tightest_row(nq_beliefs *beliefs) {
    nq_free_row *rows = beliefs->rows;
    uint32_t last = --beliefs->row_count, best = last, fewest = rows[last].count;
    for (uint32_t i = 0; i < last; i++)
        if (rows[i].count < fewest) {
            fewest = rows[i].count;
            best = i;
        }
    nq_free_row tightest = rows[best];
    rows[best] = rows[last];
    return tightest;
}

// False at a dead end.
static bool place_queen(nq_weighted_path *path, nq_nanos *time_left) {
    nq_beliefs *beliefs = &path->beliefs;
    nq_free_row row = remove_tightest_row(beliefs);
    *time_left -= QUEEN_NANOS + (nq_nanos)beliefs->row_count;
    nq_weigh_row(beliefs, &row, time_left);
    if (!row.count)
        return false;
    path->sample->is_exact &= row.count == 1;
    double total = 0;
    for (uint32_t i = 0; i < row.count; i++)
        total += beliefs->weights[i];
    uint32_t chosen = 0;
    double rest = total * nq_random_fraction(&path->random);
    for (; chosen + 1 < row.count && rest >= beliefs->weights[chosen]; chosen++)
        rest -= beliefs->weights[chosen];
    path->sample->log_weight += log(total / beliefs->weights[chosen]);

    const uint32_t *lines = beliefs->squares[row.first + chosen].lines;
    for (int kind = 0; kind < NQ_LINES_PER_SQUARE; kind++)
        beliefs->is_taken[lines[kind]] = true;
    path->sample->columns[row.number] = (uint16_t)lines[NQ_COLUMN_LINE];
    return true;
}

// An update costs time in proportion to the free squares, and the variance that stale beliefs add
// to a choice is in inverse proportion to them. This spacing balances the two, and gives about the
// same variance on every size of board.
static uint32_t queens_between_updates(const nq_beliefs *beliefs) {
    return 1 + beliefs->square_count / (UPDATE_SPACING * (beliefs->column_count + 1));
}

static bool is_near_the_end(const nq_beliefs *beliefs) {
    return beliefs->row_count <= 1 || (beliefs->square_count <= NQ_MOST_COMPLETION_SQUARES &&
                                       nq_expected_solutions(beliefs) <= FEW_SOLUTIONS);
}

// Goes on from beliefs that are up to date.
static nq_outcome finish_or_go_on(nq_weighted_path *path, nq_nanos *time_left) {
    const nq_beliefs *beliefs = &path->beliefs;
    uint32_t count;
    if (is_near_the_end(beliefs) &&
        nq_count_completions(beliefs, &path->random, &count, path->sample->columns, time_left)) {
        if (!count)
            return NQ_ENDED;
        path->sample->log_weight += log(count);
        return NQ_FOUND;
    }
    path->queens_to_update = queens_between_updates(beliefs);
    path->stage = NQ_PLACING;
    return NQ_PAUSED;
}

// NQ_FOUND at a solution and NQ_ENDED at a dead end.
static nq_outcome advance(nq_weighted_path *path, nq_nanos *time_left) {
    if (path->stage == NQ_COPYING_START)
        return copy_next_row(path, time_left) ? NQ_PAUSED : finish_or_go_on(path, time_left);
    if (path->stage == NQ_UPDATING) {
        nq_outcome outcome = nq_update_beliefs(&path->beliefs, time_left);
        return outcome == NQ_FOUND ? finish_or_go_on(path, time_left) : outcome;
    }
    if (--path->queens_to_update == 0)
        path->stage = NQ_UPDATING;
    return place_queen(path, time_left) ? NQ_PAUSED : NQ_ENDED;
}

bool nq_weighted_path_run(nq_weighted_path *path, nq_nanos *time_left) {
    nq_nanos before = *time_left;
    nq_outcome outcome = path->start->has_empty_row ? NQ_ENDED : NQ_PAUSED;
    while (outcome == NQ_PAUSED && *time_left > 0)
        outcome = advance(path, time_left);
    if (outcome != NQ_PAUSED) // even the shortest path must count as work
        *time_left -= QUEEN_NANOS;
    if (outcome == NQ_ENDED)
        path->sample->log_weight = -INFINITY;
    path->sample->spent += before - *time_left;
    return outcome != NQ_PAUSED;
}
