#include "request/paging.h"

reply *refuse_damaged_cursor(void) {
    return refuse(ERROR_INVALID_PARAMETER, "cursor",
                  "The cursor is damaged. Send a reply's next_cursor exactly as it came.");
}

uint64_t page_read_limit(parameters *given, uint64_t fallback) {
    return parameter_integer(given, PARAMETER_LIMIT, 1, MAX_PAGE_SIZE, fallback);
}

page page_read(parameters *given, uint64_t listing_hash, uint64_t most_offset) {
    page wanted = {0};
    wanted.limit = page_read_limit(given, DEFAULT_PAGE_SIZE);
    wanted.offset = parameter_integer(given, PARAMETER_OFFSET, 0, most_offset, 0);
    if (given->refusal || !parameter_is_given(given, PARAMETER_CURSOR))
        return wanted;
    if (wanted.offset)
        REFUSE_PARAMETER(given, PARAMETER_CURSOR,
                         "A cursor already holds its position: leave out offset.");
    else if (!cursor_decode(given->values[PARAMETER_CURSOR], &wanted.after))
        parameters_refuse(given, refuse_damaged_cursor());
    else if (wanted.after.problem != listing_hash)
        REFUSE_PARAMETER(given, PARAMETER_CURSOR,
                         "The cursor belongs to another problem. Send it to the same route, with "
                         "the n, unique, queens and blocked of the request that gave it.");
    wanted.resumed = true;
    wanted.offset = wanted.after.position;
    return wanted;
}

page page_read_for_stream(parameters *given) {
    page wanted = {0};
    wanted.offset = parameter_integer(given, PARAMETER_OFFSET, 0, MAX_OFFSET, 0);
    wanted.limit = parameter_integer(given, PARAMETER_LIMIT, 1, NO_LIMIT, NO_LIMIT);
    return wanted;
}
