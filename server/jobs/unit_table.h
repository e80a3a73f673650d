// The running job in memory: which units are out, whose sums have come, and which to recount.
// It has no lock, no clock and no I/O.
//
// A unit may be counted twice and its result may come twice, so there is no running total: each
// unit has one place for its sum, and the sums are combined once, when no audit is due.
#pragma once

#include "jobs/store/store.h"
#include "units/unit.h"

enum { AUDIT_ONE_IN = 100 };

typedef struct ledger ledger;

// `secret` chooses the units to audit, so workers must not be able to guess it.
// NULL without memory.
ledger *ledger_open(const job *stored, uint64_t secret, const nq_budget *budget);
void ledger_close(ledger *self); // NULL is allowed

// Visitors for the store, whose context is a ledger: first the workers, then the units. Then call
// ledger_start, which is false if memory ran out on the way.
void ledger_restore_worker(void *context, const job_worker *worker);
void ledger_restore_unit(void *context, const job_unit *unit);
bool ledger_start(ledger *self);

// With its progress, and at the end its count or its failure. After the end nothing changes.
job *ledger_job(ledger *self);
double ledger_steps_left(const ledger *self);
uint32_t ledger_units_out(const ledger *self);

// False if there is none to give now.
bool ledger_take_unit(ledger *self, uint32_t *unit);
bool ledger_take_audit(ledger *self, uint32_t *unit);
// Either kind, if it was not counted after all.
void ledger_put_back(ledger *self, uint32_t unit);
// `queued` marks the units that a broker holds. They are out; a unit that was out and is missed
// twice running has been lost, and is given again. (Once, it may be that its result is on the way.)
void ledger_reconcile(ledger *self, const bool *queued);

typedef enum {
    ENTRY_IGNORED, // a duplicate, or from a distrusted worker
    ENTRY_SUM,
    ENTRY_FAILURE,
    ENTRY_AUDIT_PASSED,
    ENTRY_AUDIT_FAILED,
    ENTRY_KINDS,
} entry_kind;

typedef struct {
    entry_kind kind;
    bool wants_audit;
    char culprit[WORKER_NAME_SIZE]; // of a failed audit
} entry_effect;

// The result's unit must be in range. One by SERVER_NAME is believed, and audits what was there.
entry_effect ledger_enter(ledger *self, const unit_result *result);

// What has changed since the last call; false without memory. The names in it live as long as the
// ledger. Free it with job_changes_free.
bool ledger_take_changes(ledger *self, job_changes *changes);
void job_changes_free(job_changes *changes);
