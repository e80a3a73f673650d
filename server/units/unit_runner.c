#include "units/unit_runner.h"

#include "plan.h"

// One unit in progress, with its buffers. There is one for each thread, but any thread may run it.
typedef struct hand {
    assignment task;
    bool has_task, ended;
    nq_status status;
    uint64_t rests_through; // the last wake after which it found nothing to do
    unit_order planned;
    nq_plan *plan;
    nq_unit_counter *counter;
    struct hand *next;
} hand;

struct crew {
    work base;
    pool *workers;
    nq_kernel kernel;
    crew_source source;
    _Atomic uint64_t wakes;
    double charged_s;
    hand *free_hands; // the last to run first, so that a thread keeps its unit in its cache
    unsigned hand_count;
    hand hands[];
};

static void drop_buffers(hand *self) {
    nq_unit_counter_close(self->counter);
    nq_plan_close(self->plan);
    self->counter = NULL;
    self->plan = NULL;
}

static nq_status start_unit(const crew *self, hand *idle) {
    const unit_order *order = &idle->task.result.order;
    if (!idle->counter || order->plan_version != idle->planned.plan_version ||
        order->n != idle->planned.n || order->unique != idle->planned.unique) {
        drop_buffers(idle);
        idle->planned = *order;
        nq_status status = nq_plan_open(order->plan_version, order->n, order->unique,
                                        self->base.budget, &idle->plan);
        if (status == NQ_OK)
            status = nq_unit_counter_open(idle->plan, self->kernel, &idle->counter);
        if (status != NQ_OK)
            return status;
    }
    return nq_unit_start(idle->counter, order->unit);
}

static void find_unit(const crew *self, hand *idle) {
    uint64_t wakes = self->wakes; // read first, so that a wake during the question is not lost
    idle->task = (assignment){0};
    supply answer = self->source.next(self->source.context, &idle->task);
    idle->has_task = answer == SUPPLY_READY;
    if (idle->has_task) {
        idle->status = start_unit(self, idle);
        idle->ended = idle->status != NQ_OK;
        return;
    }
    idle->rests_through = wakes;
    if (answer == SUPPLY_NONE)
        drop_buffers(idle);
}

static void hand_in(const crew *self, hand *done) {
    uint64_t wakes = self->wakes;
    self->source.finish(self->source.context, &done->task, done->status);
    if (done->status == NQ_OK) {
        find_unit(self, done);
        return;
    }
    done->has_task = false;
    done->rests_through = wakes;
    drop_buffers(done);
}

// A unit is handed in by the piece after its last, when the pool has told what that one cost.
static void run(work *base, void *piece) {
    const crew *self = (crew *)base;
    hand *current = piece;
    if (current->has_task && current->ended) {
        hand_in(self, current);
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
    crew *self = (crew *)base;
    hand **link = &self->free_hands;
    while (*link && !(*link)->has_task && (*link)->rests_through == self->wakes)
        link = &(*link)->next;
    *piece = *link;
    if (*link)
        *link = (*link)->next;
    return *piece != NULL;
}

static void give(work *base, void *piece) {
    crew *self = (crew *)base;
    hand *returned = piece;
    returned->task.result.cpu_s += base->cpu_s - self->charged_s;
    self->charged_s = base->cpu_s;
    returned->next = self->free_hands;
    self->free_hands = returned;
}

static void clean_up(work *base) {
    crew *self = (crew *)base;
    for (unsigned i = 0; i < self->hand_count; i++)
        drop_buffers(&self->hands[i]);
}

crew *crew_start(pool *workers, unsigned threads, nq_kernel kernel, crew_source source,
                 const nq_budget *budget) {
    static const work_type type = {take, run, give, clean_up};
    crew *self = work_create(&type, sizeof *self + threads * sizeof *self->hands, NULL);
    if (!self)
        return NULL;
    self->base.budget = budget;
    self->workers = workers;
    self->kernel = kernel;
    self->source = source;
    self->hand_count = threads;
    for (unsigned i = 0; i < threads; i++) {
        self->hands[i].next = self->free_hands;
        self->free_hands = &self->hands[i];
    }
    if (pool_add_background(workers, &self->base))
        return self;
    crew_release(self);
    return NULL;
}

void crew_wake(crew *self) {
    atomic_fetch_add(&self->wakes, 1);
    pool_wake(self->workers);
}

void crew_release(crew *self) {
    work_release((work *)self);
}
