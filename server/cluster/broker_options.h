// Turns --nats and its companions into the settings of libnats.
#pragma once

#include <nats/nats.h>

#include "process/options.h"

enum { CALL_TIMEOUT_MS = 2000 };

// `name` shows in the broker's list of connections. Returns what is wrong, or NULL.
const char *broker_options_apply(natsOptions *settings, const options *chosen, const char *name);
