// The inside of a ledger, for its own two files.
#pragma once

#include "jobs/unit_queue.h"
#include "jobs/unit_table.h"
#include "jobs/worker_set.h"
#include "plan.h"

typedef struct {
    member *worker;    // whose sum it has; NULL while it has none
    member *dissenter; // who has sent another, while the audit is due
    float steps;
    uint8_t audit; // an audit_state
    uint8_t failures;
    bool out, missed, changed;
} unit_line;

struct ledger {
    job job;
    const nq_budget *budget;
    uint64_t secret;
    nq_plan *plan;
    unit_line *lines;
    nq_count *sums;
    unit_queue to_count, to_audit; // may hold units that no longer need it
    roster workers;
    member *server;
    uint32_t units_out, audits_due;
    double steps_done, steps_total;
    bool lacked_memory;
};

void ledger_add_sum(ledger *self, uint32_t unit, member *worker, nq_count sum);
// An urgent audit goes before the others.
void ledger_set_audit(ledger *self, uint32_t unit, audit_state audit, bool urgent);
// Discards all of the worker's sums.
void ledger_distrust(ledger *self, member *worker);
// Updates the job's progress, and ends the job if nothing is left to do.
void ledger_conclude(ledger *self);
