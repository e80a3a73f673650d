// Replaces malloc for the whole process, so the libraries' allocations fail in their turn too.
#include "failing_allocator.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__
#endif
#endif
#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif

// These run before a sanitizer has set itself up.
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t nmemb, size_t size);
void *REAL(realloc)(void *ptr, size_t size);
void REAL(free)(void *ptr);

static allocator_control *control;

__attribute__((constructor)) static void map_control(void) {
    const char *path = getenv(ALLOCATOR_FILE_VARIABLE);
    int file = path ? open(path, O_RDWR) : -1;
    void *shared = mmap(NULL, sizeof *control, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED)
        abort();
    close(file);
    control = shared;
}

UNCHECKED static bool fails(void) {
    if (!control || --control->countdown != 0)
        return false;
    errno = ENOMEM;
    return true;
}

UNCHECKED static void *counted(void *ptr) {
    if (control && ptr)
        control->live++;
    return ptr;
}

UNCHECKED void *malloc(size_t size) {
    return fails() ? NULL : counted(REAL(malloc)(size));
}

UNCHECKED void *calloc(size_t nmemb, size_t size) {
    return fails() ? NULL : counted(REAL(calloc)(nmemb, size));
}

UNCHECKED void *realloc(void *ptr, size_t size) {
    if (!ptr)
        return malloc(size);
    return fails() ? NULL : REAL(realloc)(ptr, size);
}

UNCHECKED void free(void *ptr) {
    if (control && ptr)
        control->live--;
    REAL(free)(ptr);
}
