// Estimates a job's remaining time from its recent speed. Workers come and go, so old results lose
// weight. That takes both time and further results, since a few slow units are too small a sample,
// and so is a short burst.
#pragma once

// Start from zero.
typedef struct {
    double steps, seconds, units; // sums that decay at the same rate
    double last_at;
} eta_estimator;

// The first unit is taken to have begun `cpu_s` ago, so a wait for workers does not count.
void eta_add_unit(eta_estimator *self, double steps, double cpu_s, double now);
// The time that `steps` more will take; negative before the first unit.
double eta_seconds(const eta_estimator *self, double steps, double now);
