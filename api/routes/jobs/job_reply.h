// The JSON of the replies under /jobs.
#pragma once

#include "reply/reply.h"
#include "request/cursor.h"
#include "routes/jobs/backend.h"

// Each appends one element to `items`, the inside of a JSON array. job_write takes over `workers`,
// which job_write_worker has filled.
void job_write_worker(buffer *items, const worker_view *worker);
void job_write_unit(buffer *items, const unit_view *unit);
void job_write(buffer *items, const job_view *self, buffer *workers);

// These take over the items. `next` is NULL on the last page.
reply *job_page_reply(buffer *jobs, const cursor *next);
reply *job_units_reply(const job_view *self, const char *rule, buffer *units, const cursor *next);
