// Adds a result to a job's unit table: which sums to recount, which workers to distrust, and when
// the job fails.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "jobs/unit_table_private.h"
#include "random.h"
#include "wide_count.h"

static bool is_sampled(const unit_table *self, uint32_t unit) {
    return nq_random_at(self->secret, unit) % AUDIT_ONE_IN == 0;
}

static result_effect add_failure(unit_table *self, const unit_result *result, bool own) {
    uint32_t unit = result->order.unit;
    unit_state *state = &self->units[unit];
    if (state->worker && !(own && state->audit == AUDIT_DUE))
        return (result_effect){.kind = RESULT_IGNORED};
    state->failures = (uint8_t)(state->failures + result->failures);
    unit_table_put_back(self, unit);
    if (state->failures >= MAX_UNIT_FAILURES)
        (void)snprintf(self->job.failure, sizeof self->job.failure,
                       "Unit %" PRIu32 " failed %d times. %s reports: %s.", unit, MAX_UNIT_FAILURES,
                       result->worker, result->reason.text);
    return (result_effect){.kind = RESULT_FAILURE};
}

static result_effect distrust(unit_table *self, worker_record *wrong_worker) {
    result_effect effect = {.kind = RESULT_AUDIT_FAILED};
    memcpy(effect.distrusted, wrong_worker->name, sizeof effect.distrusted);
    unit_table_distrust(self, wrong_worker);
    return effect;
}

static result_effect add_server_sum(unit_table *self, uint32_t unit, nq_count sum) {
    worker_record *reporter = self->units[unit].worker,
                  *disputing_worker = self->units[unit].disputing_worker;
    if (reporter && nq_widen(sum) == nq_widen(self->sums[unit])) {
        unit_table_set_audit(self, unit, AUDIT_PASSED, false);
        return disputing_worker && !disputing_worker->distrusted
                   ? distrust(self, disputing_worker)
                   : (result_effect){.kind = RESULT_AUDIT_PASSED};
    }
    if (reporter == self->server) {
        (void)snprintf(self->job.failure, sizeof self->job.failure,
                       "The server counted unit %" PRIu32 " twice, with different sums.", unit);
        return (result_effect){.kind = RESULT_FAILURE};
    }
    result_effect effect =
        reporter ? distrust(self, reporter) : (result_effect){.kind = RESULT_SUM};
    unit_table_add_sum(self, unit, self->server, sum);
    return effect;
}

// A second sum never replaces the first. If they differ one is wrong, so the server recounts the
// unit, unless it has already. A sender with no part in the job has no sums to lose.
static result_effect add_duplicate(unit_table *self, const unit_result *result) {
    uint32_t unit = result->order.unit;
    unit_state *state = &self->units[unit];
    worker_record *sender = worker_set_find(&self->workers, result->worker);
    result_effect effect = {.kind = RESULT_IGNORED};
    if (nq_widen(result->sum) == nq_widen(self->sums[unit]))
        return effect;
    if (state->worker == self->server || state->audit == AUDIT_PASSED)
        return sender ? distrust(self, sender) : effect;
    if (sender)
        state->disputing_worker = sender;
    effect.wants_audit = state->audit == AUDIT_NONE;
    if (effect.wants_audit)
        unit_table_set_audit(self, unit, AUDIT_DUE, true);
    return effect;
}

static result_effect add_worker_sum(unit_table *self, const unit_result *result) {
    uint32_t unit = result->order.unit;
    if (self->units[unit].worker)
        return add_duplicate(self, result);
    worker_record *worker = worker_set_add(&self->workers, result->worker);
    if (!worker) // the unit will be missed, and given again
        return (result_effect){.kind = RESULT_IGNORED};
    bool is_first = !worker->units, audited = is_first || is_sampled(self, unit);
    unit_table_add_sum(self, unit, worker, result->sum);
    if (audited)
        unit_table_set_audit(self, unit, AUDIT_DUE, is_first);
    return (result_effect){.kind = RESULT_SUM, .wants_audit = audited};
}

result_effect unit_table_add_result(unit_table *self, const unit_result *result) {
    uint32_t unit = result->order.unit;
    const worker_record *known = worker_set_find(&self->workers, result->worker);
    result_effect effect = {.kind = RESULT_IGNORED};
    if (!job_is_unfinished(&self->job))
        return effect;
    if (known && known->distrusted) {
        memcpy(effect.distrusted, known->name, sizeof effect.distrusted);
        if (self->units[unit].issued)
            unit_table_put_back(self, unit);
        return effect;
    }
    effect = result->failures        ? add_failure(self, result, known == self->server)
             : known == self->server ? add_server_sum(self, unit, result->sum)
                                     : add_worker_sum(self, result);
    if (effect.kind != RESULT_IGNORED)
        self->job.cpu_s += result->cpu_s;
    unit_table_update_job(self);
    return effect;
}

void unit_table_distrust_name(unit_table *self, const char *name) {
    worker_record *worker = worker_set_find(&self->workers, name);
    if (!worker || !worker->units || !job_is_unfinished(&self->job))
        return;
    unit_table_distrust(self, worker);
    unit_table_update_job(self);
}
