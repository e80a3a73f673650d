#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

#include "text/buffer.h"
#include "text/quote.h"
#include "text/span.h"

#define BYTES(literal) ((span){literal, sizeof(literal) - 1})

static void quoting_escapes_what_could_mislead(void **state) {
    assert_string_equal(quote(BYTES("b4，d5 ♛")).text, "b4，d5 ♛");
    assert_string_equal(quote(BYTES("8\0\r\n\x1b\"\\")).text, "8\\x00\\x0d\\x0a\\x1b\\x22\\x5c");
    assert_string_equal(quote(BYTES("\xc0\xaf")).text, "\\xc0\\xaf");          // overlong
    assert_string_equal(quote(BYTES("\xed\xa0\x80")).text, "\\xed\\xa0\\x80"); // surrogate
    assert_string_equal(quote(BYTES("\xe2\x80\xa8")).text, "\\xe2\\x80\\xa8"); // line break
    assert_string_equal(quote(BYTES("\xc2\x9b")).text, "\\xc2\\x9b");          // terminal escape
    assert_string_equal(quote(BYTES("\xf4\x90\x80\x80")).text, "\\xf4\\x90\\x80\\x80");
}

static void quoting_cuts_only_what_is_too_long(void **state) {
    char letters[MAX_QUOTED + 1];
    memset(letters, 'q', sizeof letters);
    assert_int_equal(strspn(quote((span){letters, MAX_QUOTED}).text, "q"), MAX_QUOTED);
    assert_string_equal(quote((span){letters, MAX_QUOTED + 1}).text + MAX_QUOTED - 4, "q...");
}

// The C library's decoder is the reference.
static void any_bytes_quote_as_short_valid_utf8(void **state) {
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        skip();
    static const char *const pieces[] = {"a", "é", "♛", "👑", "\n", "\x80", "\xe2", "\xf0\x9f"};
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        char text[600], *end = text;
        for (uint32_t left = random_below(&seed, 140); left; left--)
            end = stpcpy(end, pieces[random_below(&seed, 8)]);
        quoted shown = quote((span){text, (size_t)(end - text)});
        assert_true(strlen(shown.text) <= MAX_QUOTED);
        assert_true(mbstowcs(NULL, shown.text, 0) != (size_t)-1);
        assert_null(strchr(shown.text, '\n'));
    }
}

static void numbers_never_wrap(void **state) {
    uint64_t whole;
    assert_true(span_to_integer(BYTES("18446744073709551614"), &whole) && whole == UINT64_MAX - 1);
    assert_true(span_to_integer(BYTES("18446744073709551624"), &whole) && whole == UINT64_MAX);
    assert_false(span_to_integer(BYTES(""), &whole));
    assert_false(span_to_integer(BYTES("8\0"), &whole));
    double decimal;
    assert_true(span_to_decimal(BYTES("2.5e-1"), &decimal) && decimal == 0.25);
    const char *const refused[] = {"nan", "inf", "0x10", "-1", "+1", "1e", ".", "1.2.3"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_false(span_to_decimal(span_of(refused[i]), &decimal));
}

static void a_buffer_stops_at_its_maximum_and_stays_failed(void **state) {
    buffer text = {.maximum = 1000};
    buffer_printf(&text, "%0990d", 7);
    buffer_prepend(&text, "0123456789", 10);
    assert_int_equal(text.status, BUFFER_OK);
    assert_memory_equal(text.data, "01234567890", 11);
    assert_string_equal(text.data + 998, "07");
    buffer_add_text(&text, "!");
    assert_int_equal(text.status, BUFFER_TOO_LARGE);
    assert_null(buffer_room(&text, 0));
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quoting_escapes_what_could_mislead),
        cmocka_unit_test(quoting_cuts_only_what_is_too_long),
        cmocka_unit_test(any_bytes_quote_as_short_valid_utf8),
        cmocka_unit_test(numbers_never_wrap),
        cmocka_unit_test(a_buffer_stops_at_its_maximum_and_stays_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
