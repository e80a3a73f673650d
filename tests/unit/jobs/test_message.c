#include <stdio.h>
#include <string.h>

#include "cluster/message.h"
#include "support/testing.h"

// As release 1.0 writes it. Every later one must read it.
static const char released[] =
    "{\"store\":\"00112233445566aa\",\"job\":\"ffeeddccbbaa9988\",\"plan_version\":1,\"n\":29,"
    "\"unique\":true,\"unit\":7,\"worker\":\"node-1.example\",\"cpu_ms\":1500.000,"
    "\"sum\":\"340282366920938463463374607431768211455\"}\n";

static void reads_and_writes_the_released_form(void **state) {
    unit_result result;
    assert_true(result_read(span_of(released), &result));
    assert_true(result.sum.high == UINT64_MAX && result.sum.low == UINT64_MAX);
    buffer body = {.maximum = MAX_MESSAGE_BYTES};
    result_write(&result, &body);
    assert_string_equal(body.data, released);
    buffer_free(&body);

    subject named = subject_of_unit(&result.order);
    assert_string_equal(named.text, "nqueens.units.1.00112233445566aa.ffeeddccbbaa9988.7");
    unit_order order;
    assert_true(subject_read(named.text, &order));
    assert_int_equal(order.unit, 7);
    assert_false(subject_read("nqueens.units.1.00112233445566aa.ffeeddccbbaa9988.100000", &order));
}

static bool reads_with(const char *part, const char *replacement, unit_result *result) {
    char changed[2 * MAX_MESSAGE_BYTES];
    const char *found = strstr(released, part);
    snprintf(changed, sizeof changed, "%.*s%s%s", (int)(found - released), released, replacement,
             found + strlen(part));
    return result_read(span_of(changed), result);
}

static void refuses_what_is_malformed(void **state) {
    static const char *const changes[][2] = {
        {"455\"", "456\""},
        {"455\"", "455\\u00001\""},
        {"\"sum\"", "\"Sum\""},
        {"\"sum\"", "\"failures\":1,\"sum\""},
        {"\"sum\"", "\"failures\":0,\"reason\""},
        {"\"sum\"", "\"failures\":256,\"reason\""},
        {":7", ":7.5"},
        {":7", ":4294967303"},
        {":7", ":\"7\""},
        {"true", "1"},
        {"66aa", "66a"},
        {"66aa", "66.>"},
        {"66aa", "66aaa"},
        {"node-1.example", ""},
        {"node-1.example", "server"},
        {"node-1.example", "a\\\"b"},
        {"node-1.example", "\xff"},
        {"node-1.example", "a1234567890123456789012345678901234567890123456789012345678901234"},
        {"}\n", "}}"},
    };
    unit_result result;
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
        if (reads_with(changes[i][0], changes[i][1], &result))
            fail_msg("accepted %s", changes[i][1]);
    for (size_t length = 0; length < strlen(released) - 1; length++)
        assert_false(result_read((span){released, length}, &result));
    assert_false(result_read(span_of("[]"), &result));
}

static void tames_what_does_not_decide_a_count(void **state) {
    unit_result result;
    assert_true(reads_with("1500.000", "1e999,\"new\":[]", &result));
    assert_true(result.cpu_s == 0);
    assert_true(reads_with("\"sum\":\"", "\"failures\":2,\"reason\":\"\\n\xff", &result));
    assert_int_equal(result.failures, 2);
    assert_null(strpbrk(result.reason.text, "\n\xff"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_and_writes_the_released_form),
        cmocka_unit_test(refuses_what_is_malformed),
        cmocka_unit_test(tames_what_does_not_decide_a_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
