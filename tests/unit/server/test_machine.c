#include <ftw.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/testing.h"

#include "process/machine.h"

static void write_file(const char *root, const char *name, const char *contents) {
    char path[256];
    assert_true(snprintf(path, sizeof path, "%s/%s", root, name) > 0);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(contents, file) >= 0 && fclose(file) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    return remove(path);
}

// Reads the limits of a made-up machine, given as pairs of a file and its contents.
static cgroup_limits limits_with(const char *const *files) {
    char root[] = "/tmp/nqueens-cgroup-XXXXXX";
    assert_non_null(mkdtemp(root));
    for (; *files; files += 2)
        write_file(root, files[0], files[1]);
    cgroup_limits limits = cgroup_limits_read(root);
    assert_int_equal(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    return limits;
}
#define LIMITS_WITH(...) limits_with((const char *const[]){__VA_ARGS__, NULL})

static void version_2_takes_the_tightest_limit_above(void **state) {
    cgroup_limits limits = LIMITS_WITH("proc/self/cgroup", "0::/pods/one\n",               //
                                       "sys/fs/cgroup/pods/one/cpu.max", "max 100000\n",   //
                                       "sys/fs/cgroup/pods/one/memory.max", "536870912\n", //
                                       "sys/fs/cgroup/pods/cpu.max", "150000 100000\n",    //
                                       "sys/fs/cgroup/pods/memory.max", "max\n",           //
                                       "sys/fs/cgroup/pods/two/cpu.max", "10000 100000\n");
    assert_true(limits.cpus == 1.5 && limits.memory_bytes == 536870912);
    assert_true(
        LIMITS_WITH("proc/self/cgroup", "0::/\n", "sys/fs/cgroup/cpu.max", "400 100\n").cpus == 4);
}

static void version_1_is_found_at_the_top_of_a_container(void **state) {
    cgroup_limits limits =
        LIMITS_WITH("proc/self/cgroup", "5:memory:/docker/a1\n4:cpuacct,cpu:/docker/a1\n0::/\n", //
                    "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n",                            //
                    "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n",                           //
                    "sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n");
    assert_true(limits.cpus == 3 && limits.memory_bytes == 268435456);
}

static void no_quota_is_no_limit(void **state) {
    cgroup_limits limits = LIMITS_WITH("proc/self/cgroup", "4:cpu:/\nnonsense\n",    //
                                       "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n", //
                                       "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_true(isinf(limits.cpus) && isinf(limits.memory_bytes));
    assert_true(isinf(LIMITS_WITH("proc/other", "").cpus));
}

static void threads_follow_the_quota_and_the_affinity(void **state) {
    cpu_set_t allowed;
    assert_int_equal(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    assert_int_equal(usable_cpus((cgroup_limits){.cpus = INFINITY}), CPU_COUNT(&allowed));
    assert_int_equal(usable_cpus((cgroup_limits){.cpus = 0.25}), 1);
    assert_int_equal(usable_cpus((cgroup_limits){.cpus = 1.5}), CPU_COUNT(&allowed) > 1 ? 2 : 1);
    CPU_ZERO(&allowed);
    CPU_SET(sched_getcpu(), &allowed);
    assert_int_equal(sched_setaffinity(0, sizeof allowed, &allowed), 0);
    assert_int_equal(usable_cpus((cgroup_limits){.cpus = 8}), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_takes_the_tightest_limit_above),
        cmocka_unit_test(version_1_is_found_at_the_top_of_a_container),
        cmocka_unit_test(no_quota_is_no_limit),
        cmocka_unit_test(threads_follow_the_quota_and_the_affinity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
