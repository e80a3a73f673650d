// The routes that serve files built into the program.
#pragma once

#include "exchange.h"

void handle_specification(exchange *self);
