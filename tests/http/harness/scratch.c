#include "harness.h"

#include <errno.h>
#include <ftw.h>
#include <time.h>

typedef struct kept {
    struct kept *next;
    void *object;
    void (*release)(void *);
} kept;

static kept *everything;

void *keep(void *object, void (*release)(void *)) {
    assert_non_null(object);
    kept *entry = malloc(sizeof *entry);
    assert_non_null(entry);
    *entry = (kept){everything, object, release};
    everything = entry;
    return object;
}

void release_scratch(void) {
    while (everything) {
        kept *entry = everything;
        everything = entry->next;
        entry->release(entry->object);
        free(entry);
    }
}

void *scratch_memory(size_t size) {
    return keep(calloc(1, size), free);
}

char *text_from_list(const char *format, va_list arguments) {
    char *result;
    assert_true(vasprintf(&result, format, arguments) >= 0);
    return keep(result, free);
}

char *text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *result = text_from_list(format, arguments);
    va_end(arguments);
    return result;
}

char *repeated(const char *piece, size_t times) {
    size_t size = strlen(piece), total = size * times;
    char *result = scratch_memory(total + 1);
    // Doubling: under a sanitizer, millions of small copies would take seconds.
    for (size_t filled = 0; filled < total; filled += size) {
        if (filled > 0)
            size = filled < total - filled ? filled : total - filled;
        memcpy(result + filled, filled > 0 ? result : piece, size);
    }
    return result;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    return remove(path);
}

static void remove_directory(void *path) {
    if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0)
        print_error("could not remove %s: %s\n", (char *)path, strerror(errno));
}

const char *scratch_directory(void) {
    const char *parent = getenv("TMPDIR");
    return keep(mkdtemp(text("%s/nqueens-test-XXXXXX", parent ? parent : "/tmp")),
                remove_directory);
}

char *read_file(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file)
        fail_msg("%s: %s", path, strerror(errno));
    char *content = NULL, block[4096];
    size_t size, got;
    FILE *copy = open_memstream(&content, &size);
    assert_non_null(copy);
    while ((got = fread(block, 1, sizeof block, file)) > 0)
        assert_int_equal(fwrite(block, 1, got, copy), got);
    fclose(file);
    assert_int_equal(fclose(copy), 0);
    return keep(content, free);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void sleep_seconds(double seconds) {
    struct timespec left = {(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}
