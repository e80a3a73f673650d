#include "count/unit_counter.h"

#include "count/box_counter.h"
#include "count/plan/symmetric.h"

static const double LONG_UNIT_STEPS = 1e6;

struct nq_unit_counter {
    const nq_plan *plan;
    const nq_kernel_code *kernel;
    bool symmetric, other_tuning;
    bool retuned; // since the last box was started
    nq_unit_progress progress;
    nq_symmetric_search search;
    nq_box_counter boxes;
};

nq_status nq_unit_counter_open(const nq_plan *plan, nq_kernel kernel, nq_unit_counter **counter) {
    *counter = NULL;
    const nq_kernel_code *code = nq_kernel_code_for(kernel);
    if (!code)
        return NQ_NO_KERNEL;
    *counter = nq_allocate(plan->budget, 1, sizeof **counter);
    if (!*counter)
        return NQ_NO_MEMORY;
    (*counter)->plan = plan;
    (*counter)->kernel = code;
    (*counter)->progress.status = NQ_INVALID; // until a unit is started
    return NQ_OK;
}

void nq_unit_counter_close(nq_unit_counter *counter) {
    if (counter)
        nq_box_counter_free(&counter->boxes);
    nq_free(counter);
}

void nq_unit_counter_use_other_tuning(nq_unit_counter *counter, bool other) {
    counter->retuned |= other != counter->other_tuning;
    counter->other_tuning = other;
}

static void reset(nq_unit_counter *counter, nq_status status, bool symmetric) {
    // An abandoned unit's tiles may hold counts. A long one's buffers are large, and the next unit
    // may need others, while making them again costs it next to nothing.
    if (!counter->progress.finished || counter->progress.steps_done > LONG_UNIT_STEPS)
        nq_box_counter_free(&counter->boxes);
    counter->progress = (nq_unit_progress){.status = status};
    counter->symmetric = symmetric;
}

void nq_unit_start_rest(nq_unit_counter *counter, const nq_unit_rest *rest) {
    const nq_geometry *board = &counter->plan->board;
    reset(counter, NQ_OK, false);
    counter->retuned = false;
    nq_box_start(&counter->boxes, board, rest->split, counter->kernel, &rest->box,
                 (counter->other_tuning ? nq_other_tuning : nq_choose_tuning)(board, rest->split,
                                                                              counter->kernel));
}

nq_status nq_unit_start(nq_unit_counter *counter, uint32_t unit) {
    const nq_plan *plan = counter->plan;
    if (unit >= plan->unit_count) {
        reset(counter, NQ_INVALID, false);
    } else if (unit >= plan->box_count) {
        reset(counter, NQ_OK, true);
        nq_symmetric_start(&counter->search, plan->board.n, unit - plan->box_count);
    } else {
        nq_unit_rest whole;
        whole.split = nq_plan_box(plan, unit, &whole.box);
        if (nq_plan_unit_follows(plan, unit) && whole.split == counter->boxes.split &&
            !counter->symmetric && !counter->retuned &&
            nq_box_continue(&counter->boxes, &whole.box))
            counter->progress = (nq_unit_progress){.status = NQ_OK};
        else
            nq_unit_start_rest(counter, &whole);
    }
    return counter->progress.status;
}

bool nq_unit_divide(nq_unit_counter *counter, nq_unit_rest *rest) {
    rest->split = counter->boxes.split;
    return !counter->symmetric && counter->progress.status == NQ_OK &&
           nq_box_divide(&counter->boxes, &rest->box);
}

static void run_symmetric(nq_unit_counter *counter, unsigned steps) {
    nq_unit_progress *progress = &counter->progress;
    progress->steps_done += nq_symmetric_run(&counter->search, steps);
    progress->finished = counter->search.finished;
    if (progress->finished)
        progress->sum = nq_count_of((nq_wide)NQ_WEIGHT_SCALE * nq_symmetric_sum(&counter->search));
}

static void run_box(nq_unit_counter *counter, unsigned steps) {
    nq_unit_progress *progress = &counter->progress;
    int64_t ticks = (int64_t)steps * counter->kernel->ticks_per_step;
    nq_effort effort = {.ticks = ticks, .budget = counter->plan->budget};
    progress->finished = nq_box_run(&counter->boxes, &effort);
    progress->status = effort.status;
    progress->steps_done += (double)(ticks - effort.ticks) / NQ_TICKS_PER_STEP;
    if (progress->finished)
        progress->sum = nq_count_of(counter->boxes.sum);
}

nq_unit_progress nq_unit_run(nq_unit_counter *counter, unsigned steps) {
    if (counter->progress.status == NQ_OK && !counter->progress.finished)
        (counter->symmetric ? run_symmetric : run_box)(counter, steps ? steps : 1);
    return counter->progress;
}
