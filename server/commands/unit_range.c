#include "commands/unit_range.h"

#include <math.h>
#include <stdlib.h>

#include "reply/error.h"

// Finishing makes every thread pause, so sums that come quickly are given in batches.
static const double BATCH_S = 0.2;

// A unit in progress. Any thread may run it.
typedef struct {
    nq_unit_counter *counter;
    bool is_running; // a piece is out
    bool has_unit, has_started, is_recounting;
    unit_sum result;
    nq_unit_progress progress;
    double steps_reported; // of the present count of the unit
} slot;

typedef struct {
    bool is_done;
    unit_sum result;
} unit_state;

typedef struct {
    work work;
    unit_range_query query;
    unit_state *units; // indexed from `query.first`
    uint32_t next_to_start, next_to_give, done_count;
    double steps_done, steps_total, batch_started_at;
    slot slots[];
} unit_range;

static bool take(work *handle, void **piece) {
    unit_range *self = (unit_range *)handle;
    for (slot *each = self->slots; !handle->finished && each < self->slots + self->query.threads;
         each++) {
        if (!each->has_unit && self->next_to_start < self->query.end)
            *each = (slot){
                .counter = each->counter, .has_unit = true, .result.unit = self->next_to_start++};
        if (each->has_unit && !each->is_running) {
            each->is_running = true;
            *piece = each;
            return true;
        }
    }
    return false;
}

static nq_status start_unit(const unit_range *self, slot *current) {
    nq_status status = current->counter ? NQ_OK
                                        : nq_unit_counter_open(self->query.plan, self->query.kernel,
                                                               &current->counter);
    if (status != NQ_OK)
        return status;
    nq_unit_counter_use_other_tuning(current->counter, current->is_recounting);
    return nq_unit_start(current->counter, current->result.unit);
}

static void run(work *handle, void *piece) {
    slot *current = piece;
    nq_status status = current->has_started ? NQ_OK : start_unit((unit_range *)handle, current);
    current->has_started = true;
    current->progress = status == NQ_OK ? nq_unit_run(current->counter, STEPS_PER_LONG_PIECE)
                                        : (nq_unit_progress){.status = status};
}

static void report_progress(unit_range *self, slot *current) {
    double all = nq_plan_unit_steps(self->query.plan, current->result.unit);
    double steps = current->progress.finished ? all : fmin(current->progress.steps_done, all);
    self->steps_done += steps - current->steps_reported;
    current->steps_reported = current->progress.finished ? 0 : steps;
    self->work.progress = fmax(0, fmin(self->steps_done / self->steps_total, 1));
}

static void end_count(unit_range *self, slot *current) {
    current->result.recount = current->progress.sum;
    if (!current->is_recounting)
        current->result.sum = current->progress.sum;
    if (self->query.double_check && !current->is_recounting) {
        current->is_recounting = true;
        current->has_started = false;
        return;
    }
    self->units[current->result.unit - self->query.first] = (unit_state){true, current->result};
    self->done_count++;
    current->has_unit = false;
}

static bool has_next(const unit_range *self) {
    return self->next_to_give < self->query.end &&
           self->units[self->next_to_give - self->query.first].is_done;
}

static void give(work *handle, void *piece) {
    unit_range *self = (unit_range *)handle;
    slot *returned = piece;
    returned->is_running = false;
    if (returned->progress.status != NQ_OK) {
        if (!handle->answer)
            work_finish(handle, refuse_for_status(returned->progress.status));
        return;
    }
    report_progress(self, returned);
    if (returned->progress.finished)
        end_count(self, returned);
    bool is_last = self->done_count == self->query.end - self->query.first;
    if (is_last || (has_next(self) && monotonic_seconds() > self->batch_started_at + BATCH_S))
        handle->finished = true;
}

static void clean_up(work *handle) {
    unit_range *self = (unit_range *)handle;
    for (unsigned i = 0; i < self->query.threads; i++)
        nq_unit_counter_close(self->slots[i].counter);
    nq_plan_close(self->query.plan);
    free(self->units);
}

work *unit_range_create(unit_range_query query) {
    static const work_type type = {take, run, give, clean_up};
    unit_state *units = calloc(query.end - query.first, sizeof *units);
    unit_range *self =
        units ? work_create(&type, sizeof *self + query.threads * sizeof(slot), NULL) : NULL;
    if (!self) {
        free(units);
        nq_plan_close(query.plan);
        return NULL;
    }
    self->work.hint = "count fewer units";
    self->query = query;
    self->units = units;
    self->next_to_start = self->next_to_give = query.first;
    for (uint32_t unit = query.first; unit < query.end; unit++)
        self->steps_total += nq_plan_unit_steps(query.plan, unit) * (query.double_check ? 2 : 1);
    return &self->work;
}

bool unit_range_next(work *range, unit_sum *next) {
    unit_range *self = (unit_range *)range;
    if (!has_next(self))
        return false;
    *next = self->units[self->next_to_give++ - self->query.first].result;
    return true;
}

bool unit_range_continue(work *range) {
    unit_range *self = (unit_range *)range;
    range->finished = false;
    self->batch_started_at = monotonic_seconds();
    return self->next_to_give < self->query.end;
}
