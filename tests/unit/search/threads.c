// Runs a task on several threads, as the server's pool does.
#include "harness.h"

#include <pthread.h>

enum { THREADS = 4, STEPS = 50 };

typedef struct {
    nq_task *task;
    pthread_mutex_t lock;
    pthread_cond_t given;
    solution_list solutions;
    uint32_t *columns;
} shared_task;

static void *work(void *argument) {
    shared_task *shared = argument;
    nq_piece *piece;
    pthread_mutex_lock(&shared->lock);
    for (nq_state state;
         (state = nq_take(shared->task, &piece)) != NQ_DONE && state != NQ_FAILED;) {
        nq_report(shared->task); // allowed while pieces run, so the sanitizer must see no race
        if (nq_read(shared->task, shared->columns, 1))
            append_solution(&shared->solutions, shared->columns);
        if (state == NQ_WAIT)
            pthread_cond_wait(&shared->given, &shared->lock);
        if (state != NQ_READY)
            continue;
        pthread_mutex_unlock(&shared->lock);
        nq_run(piece, STEPS);
        pthread_mutex_lock(&shared->lock);
        nq_give(shared->task, piece);
        pthread_cond_broadcast(&shared->given);
    }
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

answer run_on_threads(nq_task *task, uint32_t n) {
    shared_task shared = {.task = task,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .given = PTHREAD_COND_INITIALIZER,
                          .solutions.n = n,
                          .columns = calloc(n, sizeof *shared.columns)};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &shared), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    nq_progress progress = nq_report(task);
    nq_close(task);
    free(shared.columns);
    return (answer){.status = progress.status, .progress = progress, .solutions = shared.solutions};
}
