#include "jobs/unit_table_private.h"

#include <stdio.h>

#include "allocate.h"

ledger *ledger_open(const job *stored, uint64_t secret, const nq_budget *budget) {
    ledger *self = nq_allocate(budget, 1, sizeof *self);
    if (!self)
        return NULL;
    uint32_t units = stored->units_total;
    *self = (ledger){.job = *stored,
                     .budget = budget,
                     .secret = secret,
                     .lines = nq_allocate(budget, units, sizeof *self->lines),
                     .sums = nq_allocate(budget, units, sizeof *self->sums),
                     .workers = {.budget = budget}};
    self->server = roster_enrol(&self->workers, SERVER_NAME);
    if (!self->lines || !self->sums || !self->server ||
        !unit_queue_init(&self->to_count, units, budget) ||
        !unit_queue_init(&self->to_audit, units, budget) ||
        nq_plan_open(stored->plan_version, stored->n, stored->unique, budget, &self->plan)) {
        ledger_close(self);
        return NULL;
    }
    self->job.units_done = 0;
    for (uint32_t unit = 0; unit < units; unit++) {
        self->lines[unit].steps = (float)nq_plan_unit_steps(self->plan, unit);
        self->steps_total += self->lines[unit].steps;
        unit_queue_add(&self->to_count, nq_plan_unit_at(self->plan, unit), false);
    }
    return self;
}

void ledger_close(ledger *self) {
    if (!self)
        return;
    nq_plan_close(self->plan);
    nq_free(self->lines);
    nq_free(self->sums);
    unit_queue_free(&self->to_count);
    unit_queue_free(&self->to_audit);
    roster_free(&self->workers);
    nq_free(self);
}

static void set_out(ledger *self, uint32_t unit, bool out) {
    unit_line *line = &self->lines[unit];
    self->units_out = self->units_out - line->out + out;
    line->out = out;
    line->missed = false;
}

void ledger_set_audit(ledger *self, uint32_t unit, audit_state audit, bool urgent) {
    unit_line *line = &self->lines[unit];
    self->audits_due = self->audits_due - (line->audit == AUDIT_DUE) + (audit == AUDIT_DUE);
    line->audit = (uint8_t)audit;
    line->changed = true;
    if (audit == AUDIT_DUE)
        unit_queue_add(&self->to_audit, unit, urgent);
}

void ledger_add_sum(ledger *self, uint32_t unit, member *worker, nq_count sum) {
    set_out(self, unit, false);
    self->lines[unit].worker = worker;
    self->lines[unit].changed = worker->changed = true;
    self->sums[unit] = sum;
    worker->units++;
    self->job.units_done++;
    self->steps_done += self->lines[unit].steps;
}

void ledger_distrust(ledger *self, member *worker) {
    for (uint32_t unit = 0; unit < self->job.units_total; unit++) {
        if (self->lines[unit].worker != worker)
            continue;
        self->lines[unit].worker = self->lines[unit].dissenter = NULL;
        ledger_set_audit(self, unit, AUDIT_NONE, false);
        self->job.units_done--;
        self->steps_done -= self->lines[unit].steps;
        ledger_put_back(self, unit);
    }
    worker->units = 0;
    worker->distrusted = worker->changed = true;
}

void ledger_conclude(ledger *self) {
    job *running = &self->job;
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

void ledger_restore_worker(void *context, const job_worker *worker) {
    ledger *self = context;
    member *known = roster_enrol(&self->workers, worker->name);
    if (known)
        known->distrusted = worker->distrusted && known != self->server;
    self->lacked_memory |= !known;
}

void ledger_restore_unit(void *context, const job_unit *unit) {
    ledger *self = context;
    member *worker = roster_enrol(&self->workers, unit->worker);
    self->lacked_memory |= !worker;
    if (!worker)
        return;
    ledger_add_sum(self, unit->unit, worker, unit->sum);
    ledger_set_audit(self, unit->unit, unit->audit, false);
    self->lines[unit->unit].changed = worker->changed = false;
}

bool ledger_start(ledger *self) {
    // Those who were caught in another job meanwhile.
    for (member *each = self->workers.first; each; each = each->next)
        if (each->distrusted && each->units)
            ledger_distrust(self, each);
    ledger_conclude(self);
    return !self->lacked_memory;
}

job *ledger_job(ledger *self) {
    return &self->job;
}

double ledger_steps_left(const ledger *self) {
    return self->steps_total - self->steps_done;
}

uint32_t ledger_units_out(const ledger *self) {
    return self->units_out;
}

bool ledger_take_unit(ledger *self, uint32_t *unit) {
    while (job_is_unfinished(&self->job) && unit_queue_take(&self->to_count, unit)) {
        if (!self->lines[*unit].worker && !self->lines[*unit].out) {
            set_out(self, *unit, true);
            return true;
        }
    }
    return false;
}

bool ledger_take_audit(ledger *self, uint32_t *unit) {
    while (job_is_unfinished(&self->job) && unit_queue_take(&self->to_audit, unit))
        if (self->lines[*unit].audit == AUDIT_DUE)
            return true;
    return false;
}

void ledger_put_back(ledger *self, uint32_t unit) {
    set_out(self, unit, false);
    if (!self->lines[unit].worker)
        unit_queue_add(&self->to_count, unit, true);
    else if (self->lines[unit].audit == AUDIT_DUE)
        unit_queue_add(&self->to_audit, unit, true);
}

void ledger_reconcile(ledger *self, const bool *queued) {
    for (uint32_t unit = 0; unit < self->job.units_total; unit++) {
        unit_line *line = &self->lines[unit];
        if (queued[unit] && !line->worker)
            set_out(self, unit, true);
        else if (line->missed)
            ledger_put_back(self, unit);
        else
            line->missed = line->out;
    }
}

bool ledger_take_changes(ledger *self, job_changes *changes) {
    size_t units = 0, workers = 0;
    for (uint32_t unit = 0; unit < self->job.units_total; unit++)
        units += self->lines[unit].changed;
    for (const member *each = self->workers.first; each; each = each->next)
        workers += each->changed;
    *changes = (job_changes){.job = self->job,
                             .units = nq_allocate(self->budget, units + 1, sizeof(job_unit)),
                             .workers = nq_allocate(self->budget, workers + 1, sizeof(job_worker))};
    if (!changes->units || !changes->workers) {
        job_changes_free(changes);
        return false;
    }
    for (uint32_t unit = 0; changes->unit_count < units; unit++) {
        unit_line *line = &self->lines[unit];
        if (line->changed)
            changes->units[changes->unit_count++] = (job_unit){
                unit, self->sums[unit], line->worker ? line->worker->name : NULL, line->audit};
        line->changed = false;
    }
    for (member *each = self->workers.first; each; each = each->next) {
        if (each->changed)
            changes->workers[changes->worker_count++] =
                (job_worker){each->name, each->units, each->distrusted};
        each->changed = false;
    }
    return true;
}

void job_changes_free(job_changes *changes) {
    nq_free(changes->units);
    nq_free(changes->workers);
    *changes = (job_changes){0};
}
