// The routes, as rows of one table. `Allow`, preflights and the metrics' labels follow from it.
#pragma once

#include "http/exchange.h"

struct route {
    const char *pattern; // may hold one {name}, which stands for a part of the path
    unsigned methods;
    exchange_step handle;
    const question *asked; // for the handlers of questions.h
};

method method_named(const char *name);

// Sets `route` and `wildcard` from the path.
void route_find(exchange *self);

// The first step of every request that was received whole.
void route_dispatch(exchange *self);
