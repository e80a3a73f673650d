#include <errno.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/testing.h"

#include "process/sockets.h"

// The linker sends socket() here, so this program runs as on a kernel without IPv6.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __real_socket(int family, int type, int protocol);
int __wrap_socket(int family, int type, int protocol) {
    errno = EAFNOSUPPORT;
    return family == AF_INET6 ? -1 : __real_socket(family, type, protocol);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void every_address_means_ipv4_where_there_is_no_ipv6(void **state) {
    const char *host = "::", *error;
    unsigned port = 0;
    int listener = socket_listen(&host, &port, &error);
    assert_string_equal(host, "0.0.0.0");
    int client = socket_connect("127.0.0.1", port, 60, &error);
    assert_true(listener >= 0 && client >= 0);
    close(client), close(listener);

    host = "::1"; // one address is never replaced by another
    assert_int_equal(socket_listen(&host, &port, &error), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_address_means_ipv4_where_there_is_no_ipv6)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
