// The inner loops, once for each instruction set.
//
// A vector holds one bit for each of its lanes, and a lane is one placement. A probe is a placement
// of the colour's other class. A lane survives a probe if they share no diagonal.
#pragma once

#include "count/kernels/tile.h"
#include "count/plan/geometry.h"
#include "count/plan/range.h"

// A tick is about a clock cycle of the AVX2 kernel.
enum { NQ_TICKS_PER_STEP = 3000 };

// The spread of a colour's lines limits a class to 12 queens, on every board up to NQ_MAX_COUNT_N.
enum { NQ_MAX_CLASS_SIZE = 12, NQ_MAX_ROW_PAIRS = NQ_MAX_CLASS_SIZE / 2 };

enum {
    NQ_MAX_WIDTH = 64,    // bytes in a vector
    NQ_MAX_PASS = 4,      // vectors that one table serves
    NQ_STRIPS = 4,        // in a vector: each has a byte for each of some neighbouring slots
    NQ_MAX_RUN = 31,      // probes whose survivors a byte can count: 31 * 8 < 256
    NQ_MAX_TESTED = 256,  // probes in one call of sum_survivors
    NQ_FILTER_SLACK = 16, // items that a kernel may touch beyond the end of a selection
    NQ_LIST_BITS = 8,     // of a key
};

// The squares of a class, in the rows that were chosen.
typedef struct {
    unsigned rows, columns;
    nq_line_set allowed[NQ_MAX_CLASS_SIZE];
    uint8_t rising[NQ_MAX_CLASS_SIZE][NQ_MAX_LINES], falling[NQ_MAX_CLASS_SIZE][NQ_MAX_LINES];
} nq_class_squares;

// For each two rows of the probes and each two columns: the lanes that those two queens spare.
typedef struct {
    void *entries;
    unsigned row_pairs, entries_per_pair;
    unsigned vectors, entry_size; // in use, and in each entry
} nq_table;

// A probe for dense lanes: where its entries are in the table, in units of 8 bytes.
typedef struct {
    uint16_t entries[4];
} nq_dense_probe;

// Dense probes that belong to one row of the tile.
typedef struct {
    uint32_t first;
    uint8_t count, row;
    uint8_t lacks; // see shapes.h
} nq_probe_run;

typedef struct {
    const nq_dense_probe *probes;
    const nq_probe_run *runs; // one more than these may be read
    size_t run_count;
} nq_dense_probes;

// The dense vectors that share a table.
typedef struct {
    uint32_t strips[NQ_MAX_PASS * NQ_STRIPS]; // each one's offset in the tile, apart from the row
    unsigned vectors;
    unsigned needs; // see shapes.h
} nq_dense_pass;

// Probes for sparse lanes. A key has the number of the probe's list, and its most central diagonals
// above that. The halves of its code are apart, because the high one is rarely needed.
typedef struct {
    uint32_t *keys, *codes[2];
    size_t count;
} nq_selection;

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

    // Counts the survivors of a table's vectors byte by byte. Returns the probes that it took.
    size_t (*count_runs)(const nq_table *table, const nq_dense_pass *pass,
                         const nq_dense_probes *probes, nq_tile tile);

    // Copies the keys that lack `bit` and the codes that go with them, and returns how many.
    size_t (*keep_avoiding)(const uint32_t *keys, const uint32_t *codes, size_t count, uint32_t bit,
                            uint32_t *kept_keys, uint32_t *kept_codes);

    // Sums a count of the other colour for each of one vector's survivors: the one at the lane's
    // offset plus the number of the probe's list. It adds the number of survivors to `*survivors`.
    uint64_t (*sum_survivors)(const nq_table *table, const nq_selection *probes,
                              const uint32_t *offsets, nq_tile tile, size_t *survivors);

    // Multiplies each count by its weight. It may go on into the padding.
    void (*weigh)(nq_tile row, const uint16_t *weights, size_t slots);

    // For each white slot z, sums white[w][z] * black[z][w] over the black slots w.
    void (*multiply)(const nq_tile_part *white, const nq_tile_part *black, uint64_t *sums);
} nq_kernel_code;

// NULL if this CPU or this build lacks it.
const nq_kernel_code *nq_kernel_code_for(nq_kernel kernel);

extern const nq_kernel_code nq_portable_code, nq_avx2_code, nq_avx512_code, nq_avx512_bitalg_code;
