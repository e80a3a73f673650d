// A tile holds one colour's counts for some (z, w): a row for each column set of the probes, and a
// slot for each column set of the lanes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    NQ_MAX_TILE_SETS = 255, // so that a byte can number the rows
    NQ_TILE_ALIGNMENT = 16, // the slots are padded to a multiple of this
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

// The tile from this row on.
static inline nq_tile nq_tile_row(nq_tile tile, size_t row) {
    return (nq_tile){nq_cell(tile, row * tile.stride), tile.stride, tile.wide};
}

// The slots of a tile that belong to one x.
typedef struct {
    nq_tile tile;
    size_t slots;
    const uint16_t *rows; // for each slot, padding too: its column set's row in the other tile
} nq_tile_part;
