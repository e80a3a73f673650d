// Memory, files and time for tests. All of it is released at the end of the test program.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

// A list of strings that ends in NULL.
typedef const char *const *word_list;
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

// Has `release` called on `object` at the end, and returns it. NULL fails the test.
void *keep(void *object, void (*release)(void *));
void *scratch_memory(size_t size); // zeroed
char *text(const char *format, ...) PRINTF_LIKE(1);
char *text_from_list(const char *format, va_list arguments);
char *repeated(const char *piece, size_t times);

const char *scratch_directory(void); // a new empty one each time
char *read_file(const char *path);

double seconds_now(void);
void sleep_seconds(double seconds);

void release_scratch(void);
