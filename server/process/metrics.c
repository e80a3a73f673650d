#include "process/metrics.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const double bounds_s[] = {0.001, 0.005, 0.025, 0.1, 0.5, 2, 10, 30, 120, 600};

enum { BUCKETS = sizeof bounds_s / sizeof *bounds_s, MAX_SERIES = 512 };

typedef struct {
    const char *route;
    unsigned status;
    uint64_t within[BUCKETS], count;
    double sum_s;
} series;

struct metrics {
    pthread_mutex_t lock;
    size_t count;
    series all[MAX_SERIES]; // more than routes times statuses
};

metrics *metrics_create(void) {
    metrics *self = calloc(1, sizeof *self);
    if (self)
        self->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    return self;
}

void metrics_free(metrics *self) {
    free(self);
}

static series *series_of(metrics *self, const char *route, unsigned status) {
    for (size_t i = 0; i < self->count; i++)
        if (self->all[i].status == status && strcmp(self->all[i].route, route) == 0)
            return &self->all[i];
    if (self->count == MAX_SERIES)
        return NULL;
    self->all[self->count] = (series){.route = route, .status = status};
    return &self->all[self->count++];
}

void metrics_record(metrics *self, const char *route, unsigned status, double seconds) {
    pthread_mutex_lock(&self->lock);
    series *found = series_of(self, route, status);
    if (found) {
        found->count++;
        found->sum_s += seconds;
        for (size_t bucket = 0; bucket < BUCKETS; bucket++)
            found->within[bucket] += seconds <= bounds_s[bucket];
    }
    pthread_mutex_unlock(&self->lock);
}

static void write_help_and_type(buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP nqueens_%s %s\n# TYPE nqueens_%s %s\n", name, help, name, type);
}

// Leaves the labels open for one more.
static void begin_sample(buffer *out, const char *name, const series *of) {
    buffer_printf(out, "nqueens_%s{route=\"%s\",status=\"%u\"", name, of->route, of->status);
}

static void write_histogram(buffer *out, const series *of) {
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
        begin_sample(out, "request_duration_seconds_bucket", of);
        buffer_printf(out, ",le=\"%g\"} %" PRIu64 "\n", bounds_s[bucket], of->within[bucket]);
    }
    begin_sample(out, "request_duration_seconds_bucket", of);
    buffer_printf(out, ",le=\"+Inf\"} %" PRIu64 "\n", of->count);
    begin_sample(out, "request_duration_seconds_sum", of);
    buffer_printf(out, "} %.6f\n", of->sum_s);
    begin_sample(out, "request_duration_seconds_count", of);
    buffer_printf(out, "} %" PRIu64 "\n", of->count);
}

void metrics_write_requests(metrics *self, buffer *out) {
    pthread_mutex_lock(&self->lock);
    write_help_and_type(out, "requests_total", "counter", "Requests that have ended.");
    for (size_t i = 0; i < self->count; i++) {
        begin_sample(out, "requests_total", &self->all[i]);
        buffer_printf(out, "} %" PRIu64 "\n", self->all[i].count);
    }
    write_help_and_type(out, "request_duration_seconds", "histogram",
                        "Time from a request's first line to its reply's last byte.");
    for (size_t i = 0; i < self->count; i++)
        write_histogram(out, &self->all[i]);
    pthread_mutex_unlock(&self->lock);
}

void metrics_write_build(buffer *out, nq_kernel kernel) {
    write_help_and_type(out, "build_info", "gauge", "Always 1; the labels describe the program.");
    buffer_printf(out, "nqueens_build_info{version=\"%s\",kernel=\"%s\"} 1\n", nq_version(),
                  nq_kernel_name(kernel));
}

static void write_single(buffer *out, const char *name, const char *type, const char *help,
                         double value) {
    write_help_and_type(out, name, type, help);
    buffer_printf(out, "nqueens_%s %.15g\n", name, value);
}

void metrics_write_gauge(buffer *out, const char *name, const char *help, double value) {
    write_single(out, name, "gauge", help, value);
}

void metrics_write_counter(buffer *out, const char *name, const char *help, double value) {
    write_single(out, name, "counter", help, value);
}
