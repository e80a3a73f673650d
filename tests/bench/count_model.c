// What cannot be timed whole on a small machine.
//
//   bench_count_model cores N THREADS    the speed-up of a count, from the CPU time of each piece
//   bench_count_model project N SAMPLES  the CPU time and memory of a count, from parts of units
//
// The first prints the mean number of busy threads, the steps of work and MiB. The second prints
// the number of units, projected seconds, the plan's own estimate, MiB, and each split's share.
#include "count/box_counter.h"
#include "count/count_task.h"
#include "count/plan/units.h"
#include "count/plan_cost.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_THREADS = 1024, PIECE_STEPS = 1000, SAMPLED_YS = 1, SAMPLED_PAIRINGS = 24 };

static double cpu_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static size_t held, most_held;

static bool reserve(void *context, size_t bytes) {
    (void)context;
    held += bytes;
    most_held = nq_max(most_held, held);
    return true;
}

static void release(void *context, size_t bytes) {
    (void)context;
    held -= bytes;
}

static const nq_budget meter = {reserve, release, NULL};

static double most_mib(void) {
    return (double)most_held / (1 << 20);
}

// Runs the real task, one piece at a time, and moves a clock as if the threads had a core each.
static int simulate(uint32_t n, size_t threads) {
    struct {
        nq_piece *piece;
        double ends;
    } out[MAX_THREADS];
    nq_task *task;
    if (nq_counter_open(&(nq_counter_query){.n = n, .budget = &meter}, &task) != NQ_OK)
        return 1;
    double cpu = 0, elapsed = 0;
    for (size_t count = 0;;) {
        for (; count < threads && nq_take(task, &out[count].piece) == NQ_READY; count++) {
            double start = cpu_seconds();
            nq_run(out[count].piece, PIECE_STEPS);
            double taken = cpu_seconds() - start;
            out[count].ends = elapsed + taken;
            cpu += taken;
        }
        if (count == 0)
            break;
        size_t first = 0;
        for (size_t i = 1; i < count; i++)
            first = out[i].ends < out[first].ends ? i : first;
        elapsed = out[first].ends;
        nq_give(task, out[first].piece);
        out[first] = out[--count];
    }
    nq_progress progress = nq_report(task);
    nq_close(task);
    printf("%.3f %.0f %.0f\n", cpu / elapsed, progress.steps_done, most_mib());
    return !progress.count_known;
}

static unsigned random_below(unsigned bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((state >> 32) * bound >> 32);
}

// Narrows a box to one of its tiles in that direction, and returns the inverse of its share.
static double choose_tile(nq_box *box, const nq_split *split, const nq_geometry *board,
                          unsigned parity, unsigned most) {
    static nq_ranked_set sets[1 << NQ_MAX_LINES];
    nq_rank_sets(split, board, NQ_COLUMNS, parity, sets);
    unsigned all = nq_sets_with(split, box->ranges[NQ_ROWS][NQ_EVEN].end - 1, NQ_COLUMNS, parity);
    unsigned tiles = (unsigned)nq_divide_up(all, most);
    nq_range tile = nq_share(all, tiles, random_below(tiles));
    box->ranges[NQ_COLUMNS][parity] =
        (nq_range){tile.first ? sets[tile.first - 1].ring_end : 0, sets[tile.end - 1].ring_end};
    return tiles;
}

// A few at random. Where tiles are used again, that takes what the range has of one ring.
static nq_range choose_ys(nq_range all, const nq_split *split, const nq_geometry *board,
                          bool whole_ring) {
    static nq_ranked_set sets[1 << NQ_MAX_LINES];
    unsigned count = whole_ring ? 1 : (unsigned)nq_min(nq_range_size(all), SAMPLED_YS);
    unsigned first = all.first + random_below(nq_range_size(all) - count + 1);
    if (!whole_ring)
        return (nq_range){first, first + count};
    nq_rank_sets(split, board, NQ_ROWS, NQ_ODD, sets);
    unsigned ring_end = sets[first].ring_end;
    while (first > all.first && sets[first - 1].ring_end == ring_end)
        first--;
    return (nq_range){first, (unsigned)nq_min(ring_end, all.end)};
}

// Times a few pairings in one tile of a unit, and scales that up to the unit. Negative on failure.
static double sample_unit(const nq_plan *plan, uint32_t unit, nq_box_counter *counter) {
    nq_box box;
    const nq_split *split = nq_plan_box(plan, unit, &box);
    const nq_kernel_code *kernel = nq_kernel_code_for(NQ_KERNEL_AUTO);
    nq_tuning tuning = nq_choose_tuning(&plan->board, split, kernel);
    double tiles = 1;
    for (unsigned parity = 0; parity < 2; parity++)
        tiles *= choose_tile(&box, split, &plan->board, parity, tuning.tile_sets[parity]);
    nq_range *ys = &box.ranges[NQ_ROWS][NQ_ODD];
    unsigned all_ys = nq_range_size(*ys);
    *ys = choose_ys(*ys, split, &plan->board, tuning.by_row_shape);
    unsigned some_ys = nq_range_size(*ys);

    nq_box_start(counter, &plan->board, split, kernel, &box, tuning);
    double lanes = 0, probes = 0, matching = 0, pairings = 0;
    unsigned x = UINT32_MAX, y = UINT32_MAX;
    for (bool done = false; !done;) {
        nq_box_phase phase = counter->phase;
        nq_effort effort = {.ticks = (int64_t)10 * NQ_TICKS_PER_STEP, .budget = &meter};
        double start = cpu_seconds();
        done = nq_box_run(counter, &effort);
        if (effort.status != NQ_OK)
            return -1;
        *(phase < NQ_OPENING_BLOCK     ? &lanes
          : phase <= NQ_LISTING_PROBES ? &probes
                                       : &matching) += cpu_seconds() - start;
        if (counter->phase == NQ_MATCHING &&
            (x != counter->tiles.first_x || y != counter->tiles.y)) {
            x = counter->tiles.first_x;
            y = counter->tiles.y;
            if (pairings++ == SAMPLED_PAIRINGS) {
                matching *= (double)counter->batch_count * some_ys / SAMPLED_PAIRINGS;
                break;
            }
        }
    }
    nq_box_counter_free(counter); // as a unit counter does after each long unit
    return tiles * (lanes + (probes + matching) * all_ys / some_ys);
}

static int project(uint32_t n, uint32_t samples) {
    static nq_plan plan;
    static nq_box_counter counter;
    nq_plan_init(&plan, n, NULL, false, NULL);
    double total = 0, seconds_of[NQ_MAX_LINES + 1] = {0};
    uint32_t first = 0;
    for (unsigned i = 0; i < plan.split_count; first += plan.splits[i++].unit_count) {
        uint32_t units = plan.splits[i].unit_count;
        for (uint32_t k = 0; k < samples; k++) {
            double seconds =
                sample_unit(&plan, first + (2 * k + 1) * units / (2 * samples), &counter);
            if (seconds < 0)
                return 1;
            seconds_of[i] += seconds * units / samples;
        }
        total += seconds_of[i];
    }
    printf("%u %.3g %.3g %.0f", plan.unit_count, total, nq_plan_steps(&plan) / 1e6, most_mib());
    for (unsigned i = 0; i < plan.split_count; i++) {
        unsigned white = nq_colour_size(&plan.splits[i].split, n, NQ_WHITE);
        printf(" %u/%u:%.0f%%", white, n - white, 100 * seconds_of[i] / total);
    }
    putchar('\n');
    return 0;
}

int main(int argc, char **argv) {
    uint32_t n = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    uint32_t number = argc > 3 ? (uint32_t)strtoul(argv[3], NULL, 10) : 1;
    if (n < 4 || n > NQ_MAX_COUNT_N || number < 1 || number > MAX_THREADS) {
        fputs("usage: bench_count_model cores N THREADS | project N SAMPLES\n", stderr);
        return 2;
    }
    return strcmp(argv[1], "project") == 0 ? project(n, number) : simulate(n, number);
}
