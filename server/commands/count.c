// nqueens count: one task on a pool of its own.
#include <errno.h>
#include <math.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "commands/commands.h"
#include "pool/pool.h"
#include "process/log.h"

enum { BAR_WIDTH = 40, REDRAW_NS = 200000000, SECOND_NS = 1000000000 };

// Nothing else wants the threads, so pieces can be long and the pool's lock rarely taken.
enum { STEPS = 10 * STEPS_PER_PIECE };

typedef struct {
    work base;
    nq_task *task;
    _Atomic double fraction;
} counting;

static bool take(work *base, void **piece) {
    nq_piece *taken = NULL;
    nq_state state = nq_take(((counting *)base)->task, &taken);
    *piece = state == NQ_READY ? taken : NULL;
    // Work ends by giving back a piece, so the end is an empty one.
    return state == NQ_READY || (state != NQ_WAIT && work_take_serial(base, piece));
}

static void run(work *base, void *piece) {
    if (piece)
        nq_run(piece, STEPS);
    else
        work_finish(base, NULL);
}

static void give(work *base, void *piece) {
    counting *self = (counting *)base;
    if (!piece)
        return;
    nq_give(self->task, piece);
    nq_progress progress = nq_report(self->task);
    if (progress.steps_total > 0)
        self->fraction = fmin(progress.steps_done / progress.steps_total, 1);
}

static void clean_up(work *base) {
    nq_close(((counting *)base)->task);
}

typedef struct {
    waiter waiter;
    sem_t ended;
} blocked_caller;

static void notify(waiter *notified) {
    (void)sem_post(&((blocked_caller *)notified)->ended); // fails only on overflow
}

static void draw_bar(double fraction, double elapsed_s) {
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)(fraction * BAR_WIDTH));
    (void)fprintf(stderr, "\r[%s] %5.1f%%", bar, fraction * 100);
    if (fraction > 0) {
        double left_s = elapsed_s / fraction - elapsed_s;
        (void)fprintf(stderr, "  %.0f:%02d:%02d left", floor(left_s / 3600),
                      (int)fmod(left_s / 60, 60), (int)fmod(left_s, 60));
    }
    (void)fputs("\033[K", stderr);
}

static bool ends_soon(blocked_caller *caller) {
    struct timespec until = {0};
    (void)clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + REDRAW_NS) / SECOND_NS;
    until.tv_nsec = (until.tv_nsec + REDRAW_NS) % SECOND_NS;
    return sem_timedwait(&caller->ended, &until) == 0;
}

static int print_result(const counting *self, outcome ending) {
    nq_progress progress = nq_report(self->task);
    if (ending != OUTCOME_DONE || !progress.count_known)
        return log_fatal("cannot count: %s",
                         nq_status_text(ending == OUTCOME_DONE ? progress.status : NQ_NO_MEMORY));
    char text[NQ_COUNT_TEXT_SIZE];
    if (puts(nq_count_text(progress.count, text)) < 0 || fflush(stdout) != 0)
        return log_fatal("cannot write the count: %s", strerror(errno));
    return EXIT_SUCCESS;
}

static int run_on_pool(counting *self, const options *chosen) {
    blocked_caller caller = {.waiter = {.arrived_at = monotonic_seconds(),
                                        .timeout_s = INFINITY,
                                        .socket = -1,
                                        .notify = notify}};
    pool *workers = sem_init(&caller.ended, 0, 0) == 0
                        ? pool_start((pool_size){chosen->threads, chosen->cpus, 0})
                        : NULL;
    if (!workers)
        return log_fatal("cannot start the workers: %s", strerror(errno));
    pool_submit(workers, &self->base, &caller.waiter);
    bool on_terminal = isatty(STDERR_FILENO), drawn = false;
    while (!ends_soon(&caller)) {
        if (on_terminal)
            draw_bar(self->fraction, monotonic_seconds() - caller.waiter.arrived_at);
        drawn = on_terminal;
    }
    if (drawn)
        (void)fputs("\r\033[K", stderr);
    pool_free(workers);
    work_release(caller.waiter.done);
    return print_result(self, caller.waiter.outcome);
}

int command_count(const options *chosen) {
    static const work_type type = {take, run, give, clean_up};
    nq_query query = {.n = chosen->n, .algorithm = chosen->algorithm, .kernel = chosen->kernel};
    counting *self = work_create(&type, sizeof *self, NULL);
    nq_status status = self ? nq_open(&query, &self->task) : NQ_NO_MEMORY;
    int result = status == NQ_OK ? run_on_pool(self, chosen)
                                 : log_fatal("cannot count: %s", nq_status_text(status));
    work_release((work *)self);
    return result;
}
