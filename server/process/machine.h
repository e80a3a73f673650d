// What this process may use of the machine. In a container that is less than the machine has.
#pragma once

#include <stdint.h>

typedef struct {
    double cpus;         // INFINITY without a quota
    double memory_bytes; // likewise
} cgroup_limits;

// The tightest limits of this process's cgroups (v1 or v2) and of those above them. `root` is put
// before /proc and /sys: "" except in tests.
cgroup_limits cgroup_limits_read(const char *root);

// The CPUs that both the affinity mask and the quota allow; at least 1.
unsigned usable_cpus(cgroup_limits limits);
