#include <string.h>

#include "support/testing.h"

#include "request/problem.h"

static cursor random_cursor(uint64_t *seed) {
    cursor place = {.problem = *seed * 31,
                    .position = (*seed >> 11) >> random_below(seed, 53),
                    .count = random_below(seed, MAX_CURSOR_VALUES + 1)};
    for (uint32_t i = 0; i < place.count; i++)
        place.values[i] = random_below(seed, NQ_MAX_N) >> random_below(seed, 20);
    return place;
}

static void cursors_read_back(void **state) {
    uint64_t seed = 2;
    for (int round = 0; round < 2000; round++) {
        char text[CURSOR_TEXT_SIZE];
        cursor written = random_cursor(&seed), read;
        assert_true(cursor_decode(span_of(cursor_encode(&written, text)), &read));
        assert_true(read.problem == written.problem && read.position == written.position);
        assert_int_equal(read.count, written.count);
        assert_memory_equal(read.values, written.values, written.count * sizeof *read.values);
    }
}

static void every_changed_letter_and_every_cut_is_noticed(void **state) {
    uint64_t seed = 3;
    for (int round = 0; round < 4; round++) {
        char text[CURSOR_TEXT_SIZE];
        cursor written = random_cursor(&seed), read;
        size_t length = strlen(cursor_encode(&written, text));
        for (size_t i = 0; i < length; i++) {
            assert_false(cursor_decode((span){text, i}, &read));
            char original = text[i];
            for (text[i] = '-'; text[i] <= 'z'; text[i]++)
                assert_int_equal(cursor_decode(span_of(text), &read), text[i] == original);
            text[i] = original;
        }
    }
}

static void assert_cursor(const problem_spec *problem, uint64_t position, const uint32_t *columns,
                          const char *expected) {
    char text[CURSOR_TEXT_SIZE];
    cursor place = problem_cursor(problem, position, columns);
    assert_string_equal(cursor_encode(&place, text), expected);
    uint32_t restored[8];
    assert_true(cursor_decode(span_of(expected), &place));
    assert_true(problem_restore(problem, &place, restored));
    assert_memory_equal(restored, columns, sizeof restored);
}

// Clients keep cursors across upgrades. These were worked out apart, from the layout in cursor.h.
static void the_released_layout_stands(void **state) {
    problem_spec problem = {.notation = {.n = 8}};
    assert_cursor(&problem, 2, (uint32_t[]){0, 5, 7, 2, 6, 3, 1, 4},
                  "Aa3z86nW9emjNwIIAAUHAgYDAQTd0tapmteG9eMB");
    problem.queens = (squares){&(nq_square){0, 0}, 1, true};
    problem.blocked = (squares){&(nq_square){7, 7}, 1, true};
    assert_cursor(&problem, 1, (uint32_t[]){0, 4, 7, 5, 2, 6, 1, 3},
                  "Af2Xm4DB4v6HtQEBBwQHBQIGAQORiLjnmbeQgVg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cursors_read_back),
        cmocka_unit_test(every_changed_letter_and_every_cut_is_noticed),
        cmocka_unit_test(the_released_layout_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
