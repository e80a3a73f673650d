#include "process/account.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "allocate.h"

struct account {
    nq_budget hooks, upload_hooks;
    const nq_budget *memory, *uploads;
    atomic_size_t held; // in bytes, and one more until it is closed; at 0 it is freed
    atomic_size_t wanted;
};

static bool charge(account *self, const nq_budget *parent, size_t bytes) {
    if (nq_reserve(parent, bytes)) {
        self->held += bytes;
        return true;
    }
    size_t total;
    self->wanted =
        __builtin_add_overflow(atomic_load(&self->held), bytes, &total) ? SIZE_MAX : total;
    return false;
}

static void refund(account *self, const nq_budget *parent, size_t bytes) {
    nq_release(parent, bytes);
    if (atomic_fetch_sub(&self->held, bytes) == bytes)
        free(self);
}

static bool reserve(void *context, size_t bytes) {
    return charge(context, ((account *)context)->memory, bytes);
}

static void release(void *context, size_t bytes) {
    refund(context, ((account *)context)->memory, bytes);
}

static bool reserve_upload(void *context, size_t bytes) {
    return charge(context, ((account *)context)->uploads, bytes);
}

static void release_upload(void *context, size_t bytes) {
    refund(context, ((account *)context)->uploads, bytes);
}

account *account_open(const nq_budget *memory, const nq_budget *uploads) {
    account *self = malloc(sizeof *self);
    if (self)
        *self = (account){.hooks = {reserve, release, self},
                          .upload_hooks = {reserve_upload, release_upload, self},
                          .memory = memory,
                          .uploads = uploads,
                          .held = 1};
    return self;
}

void account_close(account *self) {
    refund(self, NULL, 1);
}

const nq_budget *account_budget(const account *self) {
    return &self->hooks;
}

const nq_budget *account_upload_budget(const account *self) {
    return &self->upload_hooks;
}

size_t account_wanted(const nq_budget *charged) {
    return charged && charged->reserve == reserve ? ((account *)charged->context)->wanted : 0;
}
