#include "units/unit_runner.h"

#include "plan.h"

// One unit in progress, with its buffers. There is one for each thread, but any thread may run it.
typedef struct runner_slot {
    unit_assignment task;
    bool has_task, ended;
    nq_status status;
    uint64_t idle_at_wake; // the last wake after which it found nothing to do
    unit_order opened_for;
    nq_plan *plan;
    nq_unit_counter *counter;
    struct runner_slot *next;
} runner_slot;

struct unit_runner {
    work base;
    pool *main_pool;
    nq_kernel kernel;
    unit_source source;
    _Atomic uint64_t wakes;
    double charged_s;
    runner_slot *free_slots; // the last to run first, so that a thread keeps its unit in its cache
    unsigned slot_count;
    runner_slot slots[];
};

static void close_counter(runner_slot *self) {
    nq_unit_counter_close(self->counter);
    nq_plan_close(self->plan);
    self->counter = NULL;
    self->plan = NULL;
}

static nq_status start_unit(const unit_runner *self, runner_slot *slot) {
    const unit_order *order = &slot->task.result.order;
    if (!slot->counter || order->plan_version != slot->opened_for.plan_version ||
        order->n != slot->opened_for.n || order->unique != slot->opened_for.unique) {
        close_counter(slot);
        slot->opened_for = *order;
        nq_status status = nq_plan_open(order->plan_version, order->n, order->unique,
                                        self->base.budget, &slot->plan);
        if (status == NQ_OK)
            status = nq_unit_counter_open(slot->plan, self->kernel, &slot->counter);
        if (status != NQ_OK)
            return status;
    }
    return nq_unit_start(slot->counter, order->unit);
}

static void find_unit(const unit_runner *self, runner_slot *slot) {
    uint64_t wakes = self->wakes; // read first, so that a wake during the question is not lost
    slot->task = (unit_assignment){0};
    unit_supply answer = self->source.next(self->source.context, &slot->task);
    slot->has_task = answer == SUPPLY_READY;
    if (slot->has_task) {
        slot->status = start_unit(self, slot);
        slot->ended = slot->status != NQ_OK;
        return;
    }
    slot->idle_at_wake = wakes;
    if (answer == SUPPLY_NONE)
        close_counter(slot);
}

static void report_result(const unit_runner *self, runner_slot *slot) {
    uint64_t wakes = self->wakes;
    self->source.finish(self->source.context, &slot->task, slot->status);
    if (slot->status == NQ_OK) {
        find_unit(self, slot);
        return;
    }
    slot->has_task = false;
    slot->idle_at_wake = wakes;
    close_counter(slot);
}

// A result is reported by the piece after the unit's last: only then is that one's CPU time known.
static void run(work *base, void *piece) {
    const unit_runner *self = (unit_runner *)base;
    runner_slot *current = piece;
    if (current->has_task && current->ended) {
        report_result(self, current);
    } else if (current->has_task && self->source.is_wanted(self->source.context, &current->task)) {
        nq_unit_progress progress = nq_unit_run(current->counter, STEPS_PER_PIECE);
        current->status = progress.status;
        current->ended = progress.finished || progress.status != NQ_OK;
        current->task.result.sum = progress.sum;
    } else {
        find_unit(self, current);
    }
}

static bool take(work *base, void **piece) {
    unit_runner *self = (unit_runner *)base;
    runner_slot **link = &self->free_slots;
    while (*link && !(*link)->has_task && (*link)->idle_at_wake == self->wakes)
        link = &(*link)->next;
    *piece = *link;
    if (*link)
        *link = (*link)->next;
    return *piece != NULL;
}

static void give(work *base, void *piece) {
    unit_runner *self = (unit_runner *)base;
    runner_slot *returned = piece;
    returned->task.result.cpu_s += base->cpu_s - self->charged_s;
    self->charged_s = base->cpu_s;
    returned->next = self->free_slots;
    self->free_slots = returned;
}

static void clean_up(work *base) {
    unit_runner *self = (unit_runner *)base;
    for (unsigned i = 0; i < self->slot_count; i++)
        close_counter(&self->slots[i]);
}

unit_runner *unit_runner_start(pool *main_pool, unsigned threads, nq_kernel kernel,
                               unit_source source, const nq_budget *budget) {
    static const work_type type = {take, run, give, clean_up};
    unit_runner *self = work_create(&type, sizeof *self + threads * sizeof *self->slots, NULL);
    if (!self)
        return NULL;
    self->base.budget = budget;
    self->main_pool = main_pool;
    self->kernel = kernel;
    self->source = source;
    self->slot_count = threads;
    for (unsigned i = 0; i < threads; i++) {
        self->slots[i].next = self->free_slots;
        self->free_slots = &self->slots[i];
    }
    if (pool_add_background(main_pool, &self->base))
        return self;
    unit_runner_release(self);
    return NULL;
}

void unit_runner_wake(unit_runner *self) {
    atomic_fetch_add(&self->wakes, 1);
    pool_wake(self->main_pool);
}

void unit_runner_release(unit_runner *self) {
    work_release((work *)self);
}
