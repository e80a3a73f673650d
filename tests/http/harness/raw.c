#include "harness.h"

#include <netinet/in.h>
#include <poll.h>
#include <unistd.h>

enum { BLOCK_SIZE = 16384 };

int raw_connect_to(int port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_true(connection >= 0);
    assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    return connection;
}

int raw_connect(const test_server *server) {
    return raw_connect_to(server->port);
}

bool raw_send(int connection, const char *bytes) {
    size_t size = strlen(bytes);
    return send(connection, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

int raw_get(const test_server *server, const char *target) {
    int connection = raw_connect(server);
    assert_true(raw_send(connection, text("GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", target)));
    return connection;
}

// The number of bytes read: 0 once the connection is closed or reset, and -1 at the deadline.
static ssize_t receive(int connection, char block[BLOCK_SIZE], double deadline) {
    struct pollfd readable = {.fd = connection, .events = POLLIN};
    double left = deadline - seconds_now();
    if (left < 0 || poll(&readable, 1, (int)(1000 * left)) <= 0)
        return -1;
    ssize_t size = read(connection, block, BLOCK_SIZE);
    return size < 0 ? 0 : size;
}

const char *raw_read_until(int connection, const char *marker) {
    double deadline = seconds_now() + MAX_WAIT_SECONDS;
    char *received = NULL, block[BLOCK_SIZE];
    size_t total;
    FILE *stream = open_memstream(&received, &total);
    assert_non_null(stream);
    ssize_t size;
    while ((size = receive(connection, block, deadline)) > 0) {
        assert_true(fwrite(block, (size_t)size, 1, stream) == 1 && fflush(stream) == 0);
        if (marker && strstr(received, marker))
            break;
    }
    assert_int_equal(fclose(stream), 0);
    keep(received, free);
    if (marker ? size <= 0 : size < 0)
        fail_msg("waited in vain for '%s' after: %.700s", marker ? marker : "the end", received);
    return received;
}

bool raw_closes(int connection, double seconds) {
    double deadline = seconds_now() + seconds;
    char block[BLOCK_SIZE];
    ssize_t size;
    while ((size = receive(connection, block, deadline)) > 0)
        continue;
    return size == 0;
}
