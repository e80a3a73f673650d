#include "text/near_miss.h"

#include <ctype.h>

enum { MAX_COMPARED = 32 };

static size_t least_of(size_t one, size_t other) {
    return one < other ? one : other;
}

// Levenshtein's distance, a row at a time.
static size_t edit_distance(span word, const char *name) {
    size_t length = least_of(word.length, MAX_COMPARED), row[MAX_COMPARED + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)word.data[j - 1]) != *name);
            diagonal = row[j];
            row[j] = least_of(replaced, least_of(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

size_t nearest_name(span word, const char *const *names, size_t count) {
    size_t nearest = 0, least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t distance = names[i] ? edit_distance(word, names[i]) : SIZE_MAX;
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
