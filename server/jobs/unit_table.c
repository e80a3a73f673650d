#include "jobs/unit_table_private.h"

#include <stdio.h>

#include "allocate.h"

unit_table *unit_table_open(const job_row *stored, uint64_t secret, const nq_budget *budget) {
    unit_table *self = nq_allocate(budget, 1, sizeof *self);
    if (!self)
        return NULL;
    uint32_t units = stored->units_total;
    *self = (unit_table){.job = *stored,
                         .budget = budget,
                         .secret = secret,
                         .units = nq_allocate(budget, units, sizeof *self->units),
                         .sums = nq_allocate(budget, units, sizeof *self->sums),
                         .workers = {.budget = budget}};
    self->server = worker_set_add(&self->workers, SERVER_NAME);
    if (!self->units || !self->sums || !self->server ||
        !unit_queue_init(&self->to_count, units, budget) ||
        !unit_queue_init(&self->to_audit, units, budget) ||
        nq_plan_open(stored->plan_version, stored->n, stored->unique, budget, &self->plan)) {
        unit_table_close(self);
        return NULL;
    }
    self->job.units_done = 0;
    for (uint32_t unit = 0; unit < units; unit++) {
        self->units[unit].steps = (float)nq_plan_unit_steps(self->plan, unit);
        self->steps_total += self->units[unit].steps;
        unit_queue_add(&self->to_count, nq_plan_unit_at(self->plan, unit), false);
    }
    return self;
}

void unit_table_close(unit_table *self) {
    if (!self)
        return;
    nq_plan_close(self->plan);
    nq_free(self->units);
    nq_free(self->sums);
    unit_queue_free(&self->to_count);
    unit_queue_free(&self->to_audit);
    worker_set_free(&self->workers);
    nq_free(self);
}

static void set_issued(unit_table *self, uint32_t unit, bool issued) {
    unit_state *state = &self->units[unit];
    self->units_issued = self->units_issued - state->issued + issued;
    state->issued = issued;
    state->missed = false;
}

void unit_table_set_audit(unit_table *self, uint32_t unit, audit_state audit, bool urgent) {
    unit_state *state = &self->units[unit];
    self->audits_due = self->audits_due - (state->audit == AUDIT_DUE) + (audit == AUDIT_DUE);
    state->audit = (uint8_t)audit;
    state->changed = true;
    if (audit == AUDIT_DUE)
        unit_queue_add(&self->to_audit, unit, urgent);
}

void unit_table_add_sum(unit_table *self, uint32_t unit, worker_record *worker, nq_count sum) {
    set_issued(self, unit, false);
    self->units[unit].worker = worker;
    self->units[unit].changed = worker->changed = true;
    self->sums[unit] = sum;
    worker->units++;
    self->job.units_done++;
    self->steps_done += self->units[unit].steps;
}

void unit_table_distrust(unit_table *self, worker_record *worker) {
    for (uint32_t unit = 0; unit < self->job.units_total; unit++) {
        if (self->units[unit].worker != worker)
            continue;
        self->units[unit].worker = self->units[unit].disputing_worker = NULL;
        unit_table_set_audit(self, unit, AUDIT_NONE, false);
        self->job.units_done--;
        self->steps_done -= self->units[unit].steps;
        unit_table_put_back(self, unit);
    }
    worker->units = 0;
    worker->distrusted = worker->changed = true;
}

void unit_table_update_job(unit_table *self) {
    job_row *running = &self->job;
    running->progress = running->units_total ? self->steps_done / self->steps_total : 0;
    if (running->units_done < running->units_total || self->audits_due || running->failure[0])
        return;
    running->counted =
        nq_plan_combine(self->plan, self->sums, running->units_total, &running->count) == NQ_OK;
    if (!running->counted)
        (void)snprintf(running->failure, sizeof running->failure,
                       "The sums do not fit the rule %s, so at least one is wrong. A retry counts "
                       "every unit again.",
                       nq_plan_rule(self->plan));
}

void unit_table_restore_worker(void *context, const worker_row *worker) {
    unit_table *self = context;
    worker_record *known = worker_set_add(&self->workers, worker->name);
    if (known)
        known->distrusted = worker->distrusted && known != self->server;
    self->lacked_memory |= !known;
}

void unit_table_restore_unit(void *context, const unit_row *unit) {
    unit_table *self = context;
    worker_record *worker = worker_set_add(&self->workers, unit->worker);
    self->lacked_memory |= !worker;
    if (!worker)
        return;
    unit_table_add_sum(self, unit->unit, worker, unit->sum);
    unit_table_set_audit(self, unit->unit, unit->audit, false);
    self->units[unit->unit].changed = worker->changed = false;
}

bool unit_table_start(unit_table *self) {
    // A worker may have been distrusted in another job while this one was not loaded.
    for (worker_record *each = self->workers.first; each; each = each->next)
        if (each->distrusted && each->units)
            unit_table_distrust(self, each);
    unit_table_update_job(self);
    return !self->lacked_memory;
}

job_row *unit_table_job(unit_table *self) {
    return &self->job;
}

double unit_table_steps_left(const unit_table *self) {
    return self->steps_total - self->steps_done;
}

nq_count unit_table_sum(const unit_table *self, uint32_t unit) {
    return self->sums[unit];
}

uint32_t unit_table_units_issued(const unit_table *self) {
    return self->units_issued;
}

bool unit_table_take_unit(unit_table *self, uint32_t *unit) {
    while (job_is_unfinished(&self->job) && unit_queue_take(&self->to_count, unit)) {
        if (!self->units[*unit].worker && !self->units[*unit].issued) {
            set_issued(self, *unit, true);
            return true;
        }
    }
    return false;
}

bool unit_table_take_audit(unit_table *self, uint32_t *unit) {
    while (job_is_unfinished(&self->job) && unit_queue_take(&self->to_audit, unit))
        if (self->units[*unit].audit == AUDIT_DUE)
            return true;
    return false;
}

void unit_table_put_back(unit_table *self, uint32_t unit) {
    set_issued(self, unit, false);
    if (!self->units[unit].worker)
        unit_queue_add(&self->to_count, unit, true);
    else if (self->units[unit].audit == AUDIT_DUE)
        unit_queue_add(&self->to_audit, unit, true);
}

void unit_table_reconcile(unit_table *self, const bool *queued) {
    for (uint32_t unit = 0; unit < self->job.units_total; unit++) {
        unit_state *state = &self->units[unit];
        if (queued[unit] && !state->worker)
            set_issued(self, unit, true);
        else if (state->missed)
            unit_table_put_back(self, unit);
        else
            state->missed = state->issued;
    }
}

bool unit_table_take_changes(unit_table *self, job_changes *changes) {
    size_t units = 0, workers = 0;
    for (uint32_t unit = 0; unit < self->job.units_total; unit++)
        units += self->units[unit].changed;
    for (const worker_record *each = self->workers.first; each; each = each->next)
        workers += each->changed;
    *changes = (job_changes){.job = self->job,
                             .units = nq_allocate(self->budget, units + 1, sizeof(unit_row)),
                             .workers = nq_allocate(self->budget, workers + 1, sizeof(worker_row))};
    if (!changes->units || !changes->workers) {
        job_changes_free(changes);
        return false;
    }
    for (uint32_t unit = 0; changes->unit_count < units; unit++) {
        unit_state *state = &self->units[unit];
        if (state->changed)
            changes->units[changes->unit_count++] = (unit_row){
                unit, self->sums[unit], state->worker ? state->worker->name : NULL, state->audit};
        state->changed = false;
    }
    for (worker_record *each = self->workers.first; each; each = each->next) {
        if (each->changed)
            changes->workers[changes->worker_count++] =
                (worker_row){each->name, each->units, each->distrusted};
        each->changed = false;
    }
    return true;
}

void job_changes_free(job_changes *changes) {
    nq_free(changes->units);
    nq_free(changes->workers);
    *changes = (job_changes){0};
}
