// One job in memory: which units are issued, whose sums have come, and which to recount.
// It has no lock, no clock and no I/O.
//
// A unit may be counted twice and its result may come twice, so there is no running total: each
// unit has one place for its sum, and the sums are combined once, when no audit is due.
#pragma once

#include "jobs/store/store.h"
#include "units/unit.h"

enum { AUDIT_ONE_IN = 100 };

typedef struct unit_table unit_table;

// `secret` chooses the units to audit, so workers must not be able to guess it.
// NULL without memory.
unit_table *unit_table_open(const job_row *stored, uint64_t secret, const nq_budget *budget);
void unit_table_close(unit_table *self); // NULL is allowed

// Visitors for the store, whose context is a table: first the workers, then the units. Then call
// unit_table_start, which is false if memory ran out on the way.
void unit_table_restore_worker(void *context, const worker_row *worker);
void unit_table_restore_unit(void *context, const unit_row *unit);
bool unit_table_start(unit_table *self);

// With its progress, and at the end its count or its failure. After the end nothing changes.
job_row *unit_table_job(unit_table *self);
double unit_table_steps_left(const unit_table *self);
nq_count unit_table_sum(const unit_table *self, uint32_t unit); // of a unit that has one
uint32_t unit_table_units_issued(const unit_table *self);

// False if there is none to give now.
bool unit_table_take_unit(unit_table *self, uint32_t *unit);
bool unit_table_take_audit(unit_table *self, uint32_t *unit);
// For a unit or an audit that was taken, but not counted.
void unit_table_put_back(unit_table *self, uint32_t unit);
// `queued` marks the units that a broker holds. An issued unit that is missing there twice in a
// row has been lost, and is issued again. Missing once, its result may still be on the way.
void unit_table_reconcile(unit_table *self, const bool *queued);

typedef enum {
    RESULT_IGNORED, // a duplicate, or from a distrusted worker
    RESULT_SUM,
    RESULT_FAILURE,
    RESULT_AUDIT_PASSED,
    RESULT_AUDIT_FAILED,
    RESULT_KINDS,
} result_kind;

typedef struct {
    result_kind kind;
    bool wants_audit;
    char distrusted[WORKER_NAME_SIZE]; // who failed the audit, or sent the ignored result; or ""
} result_effect;

// The result's unit must be in range. A sum by SERVER_NAME is trusted, and audits a worker's sum.
result_effect unit_table_add_result(unit_table *self, const unit_result *result);

// Discards the sums of a worker that has failed an audit in another job, if it has any here.
void unit_table_distrust_name(unit_table *self, const char *name);

// What has changed since the last call; false without memory. The names in it live as long as the
// table. Free it with job_changes_free.
bool unit_table_take_changes(unit_table *self, job_changes *changes);
void job_changes_free(job_changes *changes);
