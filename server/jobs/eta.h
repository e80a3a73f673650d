// How fast estimated work is getting done. Workers come and go, so old results fade, but only as
// both time and results pass: a few slow units are too small a sample, and so is a short burst.
#pragma once

// Start from zero.
typedef struct {
    double steps, seconds, units; // faded alike
    double last_at;
} pace;

// The first unit is taken to have begun `cpu_s` ago, so a wait for workers does not count.
void pace_add(pace *self, double steps, double cpu_s, double now);
// Negative before the first unit.
double pace_seconds_for(const pace *self, double steps, double now);
