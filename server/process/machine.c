#include "process/machine.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The file's `field`-th number, or INFINITY for "max", -1 or a file that is not there.
static double read_limit(const char *folder, const char *name, int field) {
    char path[PATH_MAX + 32], line[128];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    char *start = fgets(line, sizeof line, file);
    (void)fclose(file);
    if (start && field)
        start = strchr(start, ' ');
    double value = start ? strtod(start, NULL) : 0;
    return value > 0 ? value : INFINITY;
}

static void limit_cpus(cgroup_limits *limits, double quota, double period) {
    if (isfinite(period))
        limits->cpus = fmin(limits->cpus, quota / period);
}

// A folder has only the files of its own version and controllers, so every name can be tried.
static void read_folder(const char *folder, cgroup_limits *limits) {
    limit_cpus(limits, read_limit(folder, "cpu.max", 0), read_limit(folder, "cpu.max", 1));
    limit_cpus(limits, read_limit(folder, "cpu.cfs_quota_us", 0),
               read_limit(folder, "cpu.cfs_period_us", 0));
    limits->memory_bytes = fmin(limits->memory_bytes, read_limit(folder, "memory.max", 0));
    limits->memory_bytes =
        fmin(limits->memory_bytes, read_limit(folder, "memory.limit_in_bytes", 0));
}

// Walking up also finds a container's own group, which is mounted at the top whatever its path.
static void read_hierarchy(const char *root, const char *controller, const char *group,
                           cgroup_limits *limits) {
    char folder[PATH_MAX];
    int length = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controller, group);
    if (length < 0 || (size_t)length >= sizeof folder)
        return;
    const char *top = folder + length - strlen(group);
    for (char *end = folder + length; end && end >= top; end = strrchr(folder, '/')) {
        *end = '\0';
        read_folder(folder, limits);
    }
}

cgroup_limits cgroup_limits_read(const char *root) {
    cgroup_limits limits = {INFINITY, INFINITY};
    char line[PATH_MAX];
    (void)snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    if (!file)
        return limits;
    // Each line is number:controllers:path. Version 2 names no controllers.
    while (fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        const char *group = strsep(&rest, "\n");
        while (group && controllers) {
            const char *controller = strsep(&controllers, ",");
            if (!*controller || strcmp(controller, "cpu") == 0 || strcmp(controller, "memory") == 0)
                read_hierarchy(root, controller, group, &limits);
        }
    }
    (void)fclose(file);
    return limits;
}

unsigned usable_cpus(cgroup_limits limits) {
    cpu_set_t allowed;
    // The call fails only where there are more CPUs than the set has bits.
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                    : sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)fmax(1, fmin((double)cpus, ceil(limits.cpus)));
}
