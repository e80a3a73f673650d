#include "process/write_all.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool write_all(int descriptor, span *rest) {
    while (rest->length) {
        ssize_t written = write(descriptor, rest->data, rest->length);
        if (written >= 0)
            *rest = span_after(*rest, (size_t)written);
        else if (errno == EAGAIN)
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}
