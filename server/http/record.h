// Puts a request that has ended into the log and the metrics.
#pragma once

#include "http/exchange.h"

// `complete`: the whole reply was sent.
void record_request(const exchange *self, bool complete);
