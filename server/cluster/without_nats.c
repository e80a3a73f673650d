// The cluster in a build without libnats. Nothing can be created, so the rest is never reached.
#include "cluster/cluster.h"

static void *explain(char error[START_ERROR_SIZE]) {
    (void)snprintf(error, START_ERROR_SIZE,
                   "--nats needs a build with NATS: install libnats-dev, and build again");
    return NULL;
}

dispatcher *dispatcher_create(const options *chosen, char error[START_ERROR_SIZE]) {
    (void)chosen;
    return explain(error);
}

bool dispatcher_start(dispatcher *self, foreman *running) {
    (void)self, (void)running;
    return false;
}

bool dispatcher_is_connected(const dispatcher *self) {
    (void)self;
    return false;
}

void dispatcher_stop(dispatcher *self) {
    (void)self;
}

void dispatcher_free(dispatcher *self) {
    (void)self;
}

worker_client *worker_client_start(const options *chosen, const char *name, pool *workers,
                                   char error[START_ERROR_SIZE]) {
    (void)chosen, (void)name, (void)workers;
    return explain(error);
}

bool worker_client_stop(worker_client *self) {
    (void)self;
    return true;
}
