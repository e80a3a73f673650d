// Reads and checks `limit`, `offset` and `cursor`, for every route that takes them.
#pragma once

#include "request/cursor.h"
#include "request/parameters.h"

#define MAX_OFFSET ((UINT64_C(1) << 53) - 1) // the largest integer that any JSON reader keeps exact
#define NO_LIMIT UINT64_MAX
enum { DEFAULT_PAGE_SIZE = 100, MAX_PAGE_SIZE = 10000 };

#define PAGING_PARAMETERS (ONLY(LIMIT) | ONLY(OFFSET) | ONLY(CURSOR))

typedef struct {
    uint64_t limit, offset;
    bool resumed; // a cursor was given: it is in `after`, and `offset` is its position
    cursor after;
} page;

// A page of the listing that has this hash. A cursor from another listing is refused.
page page_read(parameters *given, uint64_t listing_hash, uint64_t most_offset);
// `limit` alone, for a reply that has no next page.
uint64_t page_read_limit(parameters *given, uint64_t fallback);
// The part of a stream that is wanted. A stream has no cursor, and by default NO_LIMIT.
page page_read_for_stream(parameters *given);

reply *refuse_damaged_cursor(void);
