#include "process/signals.h"

#include <errno.h>
#include <signal.h>
#include <time.h>

static sigset_t stop_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGINT);
    return set;
}

bool signals_block(void) {
    sigset_t set = stop_signals();
    errno = pthread_sigmask(SIG_BLOCK, &set, NULL);
    return errno == 0 && signal(SIGPIPE, SIG_IGN) != SIG_ERR && signal(SIGXFSZ, SIG_IGN) != SIG_ERR;
}

bool signals_wait(double seconds) {
    sigset_t set = stop_signals();
    time_t whole = (time_t)seconds;
    struct timespec timeout = {whole, (long)((seconds - (double)whole) * 1e9)};
    return sigtimedwait(&set, NULL, &timeout) > 0;
}
