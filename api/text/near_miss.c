#include "text/near_miss.h"

#include <ctype.h>

enum { MAX_COMPARED = 32, LETTERS_PER_EDIT = 3 };

static size_t least_of(size_t one, size_t other) {
    return one < other ? one : other;
}

// Positions count from 1.
static bool same_letter(span one, size_t i, span other, size_t j) {
    return tolower((unsigned char)one.data[i - 1]) == tolower((unsigned char)other.data[j - 1]);
}

// The fewest insertions, deletions, replacements and swaps of neighbours that make one the other.
static size_t edit_distance(span word, span name) {
    size_t edits[MAX_COMPARED + 1][MAX_COMPARED + 1];
    for (size_t i = 0; i <= word.length; i++)
        for (size_t j = 0; j <= name.length; j++) {
            if (!i || !j) {
                edits[i][j] = i + j;
                continue;
            }
            size_t replaced = edits[i - 1][j - 1] + !same_letter(word, i, name, j);
            edits[i][j] = least_of(replaced, least_of(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(word, i, name, j - 1) &&
                same_letter(word, i - 1, name, j))
                edits[i][j] = least_of(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    return edits[word.length][name.length];
}

size_t nearest_name(span word, const char *const *names, size_t count) {
    size_t nearest = count, least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        span name = span_of(names[i]);
        size_t longer = word.length > name.length ? word.length : name.length;
        if (!names[i] || longer > MAX_COMPARED)
            continue;
        size_t edits = edit_distance(word, name);
        if (edits * LETTERS_PER_EDIT <= longer && edits < least) {
            least = edits;
            nearest = i;
        }
    }
    return nearest;
}
