#include "jobs/worker_set.h"

#include <search.h>
#include <stdio.h>
#include <string.h>

#include "allocate.h"

static int compare_names(const void *one, const void *other) {
    return strcmp(one, other);
}

member *roster_find(const roster *self, const char *name) {
    member **found = tfind(name, &self->tree, compare_names);
    return found ? *found : NULL;
}

member *roster_enrol(roster *self, const char *name) {
    member *found = roster_find(self, name);
    member *added = found ? NULL : nq_allocate(self->budget, 1, sizeof *added);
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

void roster_free(roster *self) {
    while (self->first) {
        member *gone = self->first;
        self->first = gone->next;
        tdelete(gone, &self->tree, compare_names);
        nq_free(gone);
    }
}
