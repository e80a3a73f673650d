// What goes through the broker: names, subjects and JSON bodies. Servers and workers of different
// releases meet here, so fields may be added but never changed.
#pragma once

#include "text/buffer.h"
#include "units/unit.h"

// Each plan version has a stream of its own, so in a mixed cluster a worker sees only what it can
// count. Its subjects are nqueens.units.VERSION.STORE.JOB.UNIT, and all workers share one consumer.
#define UNIT_STREAM "NQUEENS_UNITS_1"
#define UNIT_SUBJECTS "nqueens.units.1."
#define UNIT_CONSUMER "workers"

// Its subjects are nqueens.results.STORE, and each store has a consumer of its own name.
#define RESULT_STREAM "NQUEENS_RESULTS"
#define RESULT_SUBJECTS "nqueens.results."

enum { MAX_MESSAGE_BYTES = 2048 };

typedef struct {
    char text[96];
} subject;

subject subject_of_unit(const unit_order *order);
subject subject_of_store(const char *store); // matches all of its units
subject subject_of_results(const char *store);
// Fills the store, the job and the unit. False if it is not a unit's subject.
bool subject_read(const char *text, unit_order *order);

void order_write(const unit_order *order, buffer *body);
void result_write(const unit_result *result, buffer *body);

// These take any bytes. What they accept is safe in a subject, a log and a reply.
bool order_read(span body, unit_order *order);
bool result_read(span body, unit_result *result);
