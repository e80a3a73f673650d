#include "process/timed_join.h"

#include <time.h>

// With the default --drain, this still ends within the 10 s that Docker allows.
enum { MAX_WAIT_S = 1 };

bool timed_join(pthread_t thread) {
    struct timespec until = {0};
    (void)clock_gettime(CLOCK_REALTIME, &until); // cannot fail for this clock
    until.tv_sec += MAX_WAIT_S;
    if (pthread_timedjoin_np(thread, NULL, &until) == 0)
        return true;
    (void)pthread_detach(thread);
    return false;
}
