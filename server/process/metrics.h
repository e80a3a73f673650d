// Request counts and latencies, and the Prometheus text format.
#pragma once

#include "text/buffer.h"

// The status of a request whose client left before it had a reply, as nginx numbers it.
enum { STATUS_CLIENT_LEFT = 499 };

typedef struct metrics metrics;

metrics *metrics_create(void);
void metrics_free(metrics *self);

// `route` is a string literal. There are few of those and few statuses, which bounds the labels.
void metrics_record(metrics *self, const char *route, unsigned status, double seconds);
void metrics_write_requests(metrics *self, buffer *out);

// nqueens_build_info, whose labels are the version and the kernel.
void metrics_write_build(buffer *out, nq_kernel kernel);

// `name` gets the prefix nqueens_. A counter's name ends in _total.
void metrics_write_gauge(buffer *out, const char *name, const char *help, double value);
void metrics_write_counter(buffer *out, const char *name, const char *help, double value);
