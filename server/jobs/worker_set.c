#include "jobs/worker_set.h"

#include <search.h>
#include <stdio.h>
#include <string.h>

#include "allocate.h"

static int compare_names(const void *one, const void *other) {
    return strcmp(one, other);
}

worker_record *worker_set_find(const worker_set *self, const char *name) {
    worker_record **found = tfind(name, &self->tree, compare_names);
    return found ? *found : NULL;
}

worker_record *worker_set_add(worker_set *self, const char *name) {
    worker_record *found = worker_set_find(self, name);
    worker_record *added = found ? NULL : nq_allocate(self->budget, 1, sizeof *added);
    if (!added)
        return found;
    (void)snprintf(added->name, sizeof added->name, "%s", name);
    if (!tsearch(added, &self->tree, compare_names)) {
        nq_free(added);
        return NULL;
    }
    added->next = self->first;
    return self->first = added;
}

void worker_set_free(worker_set *self) {
    while (self->first) {
        worker_record *gone = self->first;
        self->first = gone->next;
        tdelete(gone, &self->tree, compare_names);
        nq_free(gone);
    }
}
