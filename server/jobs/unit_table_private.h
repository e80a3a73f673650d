// The inside of a unit table, for unit_table.c and audit.c.
#pragma once

#include "jobs/unit_queue.h"
#include "jobs/unit_table.h"
#include "jobs/worker_set.h"
#include "plan.h"

typedef struct {
    worker_record *worker;           // whose sum it has; NULL while it has none
    worker_record *disputing_worker; // who has sent a different sum, while the audit is due
    float steps;
    uint8_t audit; // an audit_state
    uint8_t failures;
    bool issued;  // to a thread or to the broker, and without a result so far
    bool missed;  // issued, but not in the broker at the last reconciliation
    bool changed; // since it was last saved
} unit_state;

struct unit_table {
    job_row job;
    const nq_budget *budget;
    uint64_t secret;
    nq_plan *plan;
    unit_state *units;
    nq_count *sums;
    unit_queue to_count, to_audit; // may hold units that no longer need it
    worker_set workers;
    worker_record *server;
    uint32_t units_issued, audits_due;
    double steps_done, steps_total;
    bool lacked_memory;
};

void unit_table_add_sum(unit_table *self, uint32_t unit, worker_record *worker, nq_count sum);
// An urgent audit goes before the others.
void unit_table_set_audit(unit_table *self, uint32_t unit, audit_state audit, bool urgent);
// Discards all of the worker's sums.
void unit_table_distrust(unit_table *self, worker_record *worker);
// Updates the job's progress, and ends the job if nothing is left to do.
void unit_table_update_job(unit_table *self);
