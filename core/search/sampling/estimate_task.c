#include "search/sampling/estimate_task.h"

#include "allocate.h"
#include "search/sampling/sampler.h"
#include "search/sampling/weight_sums.h"

#include <math.h>

// By default it takes as many samples as fit this time, within these limits.
enum { DEFAULT_NANOS = 500000000, FEWEST_BY_DEFAULT = 4, MOST_BY_DEFAULT = 10000 };

typedef struct {
    nq_task task;
    nq_problem *problem;
    nq_sampler sampler;
    nq_weight_sums sums;
} estimate_task;

static uint64_t default_samples(const nq_pilot *pilot) {
    if (pilot->sample.is_exact)
        return 1;
    nq_nanos fitting = DEFAULT_NANOS / nq_path_nanos(pilot);
    return (uint64_t)fmin(fmax((double)fitting, FEWEST_BY_DEFAULT), MOST_BY_DEFAULT);
}

static nq_state take(nq_task *task, nq_piece **piece) {
    nq_sampler *sampler = &((estimate_task *)task)->sampler;
    nq_piece *taken = nq_sampler_take(sampler);
    if (taken) {
        *piece = taken;
        return NQ_READY;
    }
    return sampler->pieces_out ? NQ_WAIT : sampler->status == NQ_OK ? NQ_DONE : NQ_FAILED;
}

static void give(nq_task *task, nq_piece *piece) {
    estimate_task *self = (estimate_task *)task;
    nq_sampler *sampler = &self->sampler;
    nq_sampler_give(sampler, piece);
    if (sampler->is_ready && !sampler->end)
        sampler->end = default_samples(&sampler->pilot);
    for (const nq_sample *sample; (sample = nq_next_sample(sampler));)
        nq_add_sample(&self->sums, sample);
}

static nq_progress report(const nq_task *task) {
    const estimate_task *self = (const estimate_task *)task;
    const nq_sampler *sampler = &self->sampler;
    const nq_weight_sums *sums = &self->sums;
    nq_progress progress = {.status = sampler->status,
                            .steps_done = sampler->steps_done,
                            .parallel = true,
                            .estimate = nq_mean_weight(sums)};
    if (!sampler->is_ready)
        return progress;
    double nanos_each = sums->samples ? sums->spent / (double)sums->samples
                                      : (double)nq_path_nanos(&sampler->pilot);
    progress.steps_total =
        progress.steps_done + nq_steps_in(nanos_each * (double)(sampler->end - sums->samples));
    if (sums->hits && sampler->pilot.sample.is_exact) {
        progress.estimate.relative_error = 0;
        progress.estimate.reliable = true;
    }
    return progress;
}

static void close_task(nq_task *task) {
    estimate_task *self = (estimate_task *)task;
    nq_sampler_destroy(&self->sampler);
    nq_problem_free(self->problem);
    nq_free(self);
}

nq_status nq_estimate_open(const nq_query *query, nq_problem *problem, nq_task **task) {
    static const nq_task_type type = {
        .take = take, .give = give, .report = report, .close = close_task};
    estimate_task *self = nq_allocate(query->budget, 1, sizeof *self);
    if (!self) {
        nq_problem_free(problem);
        return NQ_NO_MEMORY;
    }
    self->task.type = &type;
    self->problem = problem;
    self->sampler.end = query->samples;
    if (!nq_sampler_create(&self->sampler, problem, query->seed)) {
        close_task(&self->task);
        return NQ_NO_MEMORY;
    }
    *task = &self->task;
    return NQ_OK;
}
