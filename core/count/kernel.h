// The inner loops, once for each instruction set.
//
// A vector holds one bit for each of its lanes, and a lane is one placement. A probe is a placement
// of the colour's other class. A lane survives a probe if they share no diagonal, and a tile counts
// the survivors: it has a row for each column set of the probes, and a slot for each of the lanes.
#pragma once

#include "count/placements.h"

enum {
    NQ_MAX_WIDTH = 64,        // bytes in a vector
    NQ_MAX_PASS = 4,          // vectors that one table serves
    NQ_STRIPS = 4,            // in a vector: each has a byte for each of some neighbouring slots
    NQ_MAX_RUN = 31,          // probes whose survivors a byte can count: 31 * 8 < 256
    NQ_MAX_BATCH = 256,       // probes in one call of count_survivors
    NQ_FILTER_SLACK = 16,     // items that keep_avoiding may touch beyond its lists
    NQ_PROBE_LIST_SHIFT = 48, // a probe is a placement's code, with its list's number above
    NQ_TILE_ALIGNMENT = 16,   // a tile's rows and slots are padded to a multiple of this
};

// Probes of one list, and the offset of that list's row in the tile.
typedef struct {
    uint32_t first, count, row;
} nq_run_of_probes;

// For each two rows of the probes and each two columns: the lanes that those two queens spare.
typedef struct {
    void *entries;
    unsigned row_pairs, entries_per_pair, vectors;
} nq_table;

// Probes by number, with the 32 most central of each one's diagonals.
typedef struct {
    uint32_t *numbers, *central;
    size_t count;
} nq_selection;

typedef struct {
    uint32_t *counts;
    size_t slots, stride;
} nq_tile;

typedef struct {
    unsigned width; // bytes in a vector
    unsigned ticks_per_step;

    // Takes 64 vectors whose word j holds the diagonals of lane 64j + i in vector i, and overwrites
    // them. Writes `slice_count` slices: slice d has the lanes that avoid diagonal d.
    void (*slice)(nq_diagonals *lanes, unsigned slice_count, void *slices);

    // Fills the table from the slices of `table->vectors` vectors. Each vector's last slice tells
    // its real lanes from padding.
    void (*tabulate)(const nq_class_squares *squares, const void *slices, unsigned slice_count,
                     const nq_table *table);

    // Counts survivors byte by byte. `strips` has the first slot of each strip of the vectors.
    void (*count_runs)(const nq_table *table, const uint64_t *probes, const nq_run_of_probes *runs,
                       size_t run_count, const uint16_t *strips, uint32_t *tile);

    // Copies the probes whose central diagonals avoid `diagonal`, and returns how many.
    size_t (*keep_avoiding)(nq_selection from, uint32_t diagonal, nq_selection to);

    // Counts one vector's survivors one by one, and returns how many there were. `rows` has each
    // list's offset in the tile, and `slots` each lane's slot.
    size_t (*count_survivors)(const nq_table *table, const uint64_t *probes,
                              const uint32_t *numbers, size_t count, const uint32_t *rows,
                              const uint16_t *slots, uint32_t *tile);

    // Sets sums[j] to the sum over i of white[i][j] * black[j][i], and clears both tiles.
    void (*multiply)(const nq_tile *white, const nq_tile *black, uint64_t *sums);
} nq_kernel_code;

// NULL if this CPU or this build lacks it.
const nq_kernel_code *nq_kernel_code_for(nq_kernel kernel);

extern const nq_kernel_code nq_portable_code, nq_avx2_code, nq_avx512_code, nq_avx512_bitalg_code;
