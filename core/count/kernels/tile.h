// A tile holds one colour's counts for some (z, w). It has a row for each list of lanes, and in
// that row a cell for each list of probes. The x of a batch have their cells side by side in each
// row.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    NQ_MAX_TILE_SETS = 1024, // lists on either side
    NQ_TILE_ALIGNMENT = 16,  // rows and cells are padded to a multiple of this
};

// Counts have 16 bits wherever that provably suffices, because tiles must stay in the cache.
// This struct fits two registers; a larger one would stall each call that passes it.
typedef struct {
    void *counts;
    uint32_t stride;
    bool wide; // 32 bits
} nq_tile;

static inline void *nq_cell(nq_tile tile, size_t offset) {
    return (char *)tile.counts + offset * (tile.wide ? 4 : 2);
}

static inline uint32_t nq_count_at(nq_tile tile, size_t offset) {
    return tile.wide ? ((const uint32_t *)tile.counts)[offset]
                     : ((const uint16_t *)tile.counts)[offset];
}

static inline void nq_set_count(nq_tile tile, size_t offset, uint32_t count) {
    if (tile.wide)
        ((uint32_t *)tile.counts)[offset] = count;
    else
        ((uint16_t *)tile.counts)[offset] = (uint16_t)count;
}

// The same tile, with its width as a constant that lets the compiler specialise a loop.
static inline nq_tile nq_tile_as(nq_tile tile, bool wide) {
    return (nq_tile){tile.counts, tile.stride, wide};
}

// The tile from this cell on.
static inline nq_tile nq_tile_from(nq_tile tile, size_t offset) {
    return (nq_tile){nq_cell(tile, offset), tile.stride, tile.wide};
}

static inline nq_tile nq_tile_row(nq_tile tile, size_t row) {
    return nq_tile_from(tile, row * tile.stride);
}
