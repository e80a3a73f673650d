// Creates the streams and consumers on the broker. Servers do this; workers wait for it.
//
// The streams hold nothing that the store cannot give again, so they are kept in memory where the
// broker allows it. After the broker's restart a server creates them anew.
#pragma once

#include "cluster/broker.h"

// Uses what exists, creates the rest within the broker's limits, and binds to the store's results.
natsStatus streams_prepare(broker *link, const char *store, const options *chosen);
