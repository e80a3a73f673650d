// What a result does to the ledger: whom to believe, what to recount, and when to give up.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "jobs/unit_table_private.h"
#include "wide_count.h"

// The finaliser of SplitMix64.
static bool is_sampled(const ledger *self, uint32_t unit) {
    uint64_t bits = self->secret + unit * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (bits ^ bits >> 31) % AUDIT_ONE_IN == 0;
}

static entry_effect enter_failure(ledger *self, const unit_result *result, bool own) {
    uint32_t unit = result->order.unit;
    unit_line *line = &self->lines[unit];
    if (line->worker && !(own && line->audit == AUDIT_DUE))
        return (entry_effect){.kind = ENTRY_IGNORED};
    line->failures = (uint8_t)(line->failures + result->failures);
    ledger_put_back(self, unit);
    if (line->failures >= MAX_UNIT_FAILURES)
        (void)snprintf(self->job.failure, sizeof self->job.failure,
                       "Unit %" PRIu32 " failed %d times. %s reports: %s.", unit, MAX_UNIT_FAILURES,
                       result->worker, result->reason.text);
    return (entry_effect){.kind = ENTRY_FAILURE};
}

static entry_effect convict(ledger *self, member *culprit) {
    entry_effect effect = {.kind = ENTRY_AUDIT_FAILED};
    memcpy(effect.culprit, culprit->name, sizeof effect.culprit);
    ledger_distrust(self, culprit);
    return effect;
}

static entry_effect enter_own_sum(ledger *self, uint32_t unit, nq_count sum) {
    member *claimant = self->lines[unit].worker, *dissenter = self->lines[unit].dissenter;
    if (claimant && nq_widen(sum) == nq_widen(self->sums[unit])) {
        ledger_set_audit(self, unit, AUDIT_PASSED, false);
        return dissenter && !dissenter->distrusted ? convict(self, dissenter)
                                                   : (entry_effect){.kind = ENTRY_AUDIT_PASSED};
    }
    if (claimant == self->server) {
        (void)snprintf(self->job.failure, sizeof self->job.failure,
                       "The server counted unit %" PRIu32 " twice, with different sums.", unit);
        return (entry_effect){.kind = ENTRY_FAILURE};
    }
    entry_effect effect = claimant ? convict(self, claimant) : (entry_effect){.kind = ENTRY_SUM};
    ledger_add_sum(self, unit, self->server, sum);
    return effect;
}

// A second sum never replaces the first. If they differ one is wrong, so the server looks, unless
// it has already. A sender with no part in the job has no sums to lose.
static entry_effect enter_duplicate(ledger *self, const unit_result *result) {
    uint32_t unit = result->order.unit;
    unit_line *line = &self->lines[unit];
    member *sender = roster_find(&self->workers, result->worker);
    entry_effect effect = {.kind = ENTRY_IGNORED};
    if (nq_widen(result->sum) == nq_widen(self->sums[unit]))
        return effect;
    if (line->worker == self->server || line->audit == AUDIT_PASSED)
        return sender ? convict(self, sender) : effect;
    if (sender)
        line->dissenter = sender;
    effect.wants_audit = line->audit == AUDIT_NONE;
    if (effect.wants_audit)
        ledger_set_audit(self, unit, AUDIT_DUE, true);
    return effect;
}

static entry_effect enter_remote_sum(ledger *self, const unit_result *result) {
    uint32_t unit = result->order.unit;
    if (self->lines[unit].worker)
        return enter_duplicate(self, result);
    member *worker = roster_enrol(&self->workers, result->worker);
    if (!worker) // the unit will be missed, and given again
        return (entry_effect){.kind = ENTRY_IGNORED};
    bool is_first = !worker->units, audited = is_first || is_sampled(self, unit);
    ledger_add_sum(self, unit, worker, result->sum);
    if (audited)
        ledger_set_audit(self, unit, AUDIT_DUE, is_first);
    return (entry_effect){.kind = ENTRY_SUM, .wants_audit = audited};
}

entry_effect ledger_enter(ledger *self, const unit_result *result) {
    uint32_t unit = result->order.unit;
    const member *known = roster_find(&self->workers, result->worker);
    entry_effect effect = {.kind = ENTRY_IGNORED};
    if (!job_is_unfinished(&self->job))
        return effect;
    if (known && known->distrusted) {
        if (self->lines[unit].out)
            ledger_put_back(self, unit);
        return effect;
    }
    effect = result->failures        ? enter_failure(self, result, known == self->server)
             : known == self->server ? enter_own_sum(self, unit, result->sum)
                                     : enter_remote_sum(self, result);
    if (effect.kind != ENTRY_IGNORED)
        self->job.cpu_s += result->cpu_s;
    ledger_conclude(self);
    return effect;
}
