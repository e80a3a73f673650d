#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

#include "notation/svg.h"

static buffer draw(svg_board board) {
    buffer svg = {.maximum = 1 << 20};
    svg_draw(&board, &svg);
    assert_int_equal(svg.status, BUFFER_OK);
    return svg;
}

static size_t occurrences(const buffer *svg, const char *part) {
    size_t count = 0;
    for (const char *at = svg->data; (at = strstr(at, part)); at++)
        count++;
    return count;
}

static const nq_square queens[] = {{0, 1}, {2, 3}, {3, 0}};
static const nq_square blocked[] = {{1, 0}, {1, 2}, {1, 3}};
static const nq_conflict conflict = {{0, 1}, {2, 3}, NQ_DIAGONAL};

static void puts_each_thing_on_its_square(void **state) {
    buffer svg = draw((svg_board){4, queens, 3, blocked, 3, &conflict, 1});
    assert_int_equal(occurrences(&svg, "<use"), 3);
    assert_int_equal(
        occurrences(&svg, "x=\"1\" y=\"0\"/>\n<use xlink:href=\"#queen\" x=\"3\" y=\"2\"/>\n</g>"),
        1);
    assert_int_equal(occurrences(&svg, "x=\"0\" y=\"3\""), 1);
    assert_int_equal(occurrences(&svg, "\"M0 1.5h1m1 0h2\""), 1);
    assert_int_equal(occurrences(&svg, "\"M1.5 0.5L3.5 2.5\""), 1);
    buffer_free(&svg);

    svg = draw((svg_board){MAX_PICTURE_N, queens, 3});
    assert_int_equal(occurrences(&svg, "\"M1.5 0.5h.01M3.5 2.5h.01M0.5 3.5h.01\""), 1);
    assert_int_equal(occurrences(&svg, "conflicts"), 0);
    buffer_free(&svg);
}

static void needs_no_font_or_style_at_any_size(void **state) {
    for (uint32_t n = 1; n <= MAX_PICTURE_N; n++) {
        buffer svg = draw(n < 4 ? (svg_board){n, &(nq_square){0, 0}, 1}
                                : (svg_board){n, queens, 3, blocked, 3, &conflict, 1});
        assert_int_equal(occurrences(&svg, "<text") + occurrences(&svg, "style"), 0);
        assert_int_equal(occurrences(&svg, "<"),
                         occurrences(&svg, "/>") + 2 * occurrences(&svg, "</"));
        assert_int_equal(occurrences(&svg, "\"") % 2, 0);
        buffer_free(&svg);
    }
}

static void stays_small_when_crowded(void **state) {
    const uint32_t n = MAX_PICTURE_N;
    nq_square *squares = malloc(sizeof *squares * n * n);
    assert_non_null(squares);
    // Every square, and then the worst case: every other one.
    for (uint32_t stride = 1; stride <= 2; stride++) {
        size_t count = 0;
        for (uint32_t square = 0; square < n * n; square += stride)
            squares[count++] = (nq_square){square / n, square % n};
        buffer svg = draw((svg_board){.n = n, .blocked = squares, .blocked_count = count});
        assert_in_range(svg.length, 1, stride == 1 ? 10000 : 210000);
        buffer_free(&svg);
    }
    free(squares);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(puts_each_thing_on_its_square),
        cmocka_unit_test(needs_no_font_or_style_at_any_size),
        cmocka_unit_test(stays_small_when_crowded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
