#include "files.h"

#include "assets.h"

static const asset *find_asset(span name) {
    const asset *each = assets;
    while (each->name && !span_equal(name, span_of(each->name)))
        each++;
    return each->name ? each : NULL;
}

void handle_specification(exchange *self) {
    const asset *file = find_asset(span_of("openapi.yaml"));
    exchange_answer(self, reply_constant(200, "application/yaml", file->contents));
}
