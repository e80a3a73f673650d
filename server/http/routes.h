// The routes, as rows of one table. `Allow`, preflights, the metrics' labels and the commands
// follow from it.
#pragma once

#include "http/exchange.h"

struct route {
    const char *pattern; // may hold one {name}, which stands for a part of the path
    unsigned methods;
    exchange_step handle;
    const question *asked; // NULL unless it computes; a route that has one is also a command
};

extern const route routes[];
enum { MAX_ROUTES = 32 };
size_t route_count(void);

method method_named(const char *name);

// NULL if the path has none. `*wildcard` gets the part of the path that stands for {name}.
const route *route_at(span path, span *wildcard);

// The first step of every request that was received whole.
void route_dispatch(exchange *self);
