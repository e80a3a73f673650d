// The routes that serve files built into the program.
#pragma once

#include "http/exchange.h"

void handle_specification_yaml(exchange *self);
void handle_specification_json(exchange *self);

// The playground in api/web/, and the scripts and styles that it loads.
void handle_page(exchange *self);
void handle_page_file(exchange *self);
