// The inner loops, once for each instruction set.
//
// A leaf holds one bit for each of its lanes, and a lane is one placement. A probe is a placement
// of the colour's other class. A lane survives a probe if they share no diagonal.
#pragma once

#include "count/kernels/row_groups.h"
#include "count/kernels/tile.h"
#include "count/plan/geometry.h"
#include "count/plan/range.h"
#include "wide_count.h"

// A tick is about a clock cycle of the AVX2 kernel.
enum { NQ_TICKS_PER_STEP = 3000 };

// The spread of a colour's lines limits a class to 12 queens, on every board up to NQ_MAX_COUNT_N.
enum { NQ_MAX_CLASS_SIZE = 12, NQ_MAX_DENSE_CLASS_SIZE = 8 };

enum {
    NQ_LEAF_BYTES = 64, // in a slice of the widest leaf: one, two or four vectors, by kernel
    NQ_LEAF_LANES = 8 * NQ_LEAF_BYTES,
    NQ_MAX_SLOT_LANES = 8,
};

// The squares of a class, in the rows that were chosen.
typedef struct {
    unsigned rows, columns;
    unsigned triples; // how many of the rows' groups are triples
    nq_line_set allowed[NQ_MAX_CLASS_SIZE];
    uint8_t rising[NQ_MAX_CLASS_SIZE][NQ_MAX_LINES], falling[NQ_MAX_CLASS_SIZE][NQ_MAX_LINES];
} nq_class_squares;

// For each group of the probes' rows and each choice of their columns: the lanes that survive those
// queens. An entry that no probe can name may hold anything.
typedef struct {
    void *entries;
    unsigned groups, entries_per_pair;
    unsigned stride; // the bytes from one entry to the next, as in a slice of a full leaf
    unsigned width;  // those that are used, as in a slice of this leaf
} nq_table;

// A kernel may touch this many items beyond a selection's end.
enum { NQ_SELECTION_SLACK = 64 };

// A key is what the tree knows of a placement. Its low bits are those that a branch can test, and
// in a sparse colour its high byte is the placement's load (see tree.h).
enum { NQ_KEY_BITS = 24 };

// Some probes, in the order of their lists. A probe's code (see row_groups.h) takes one word, or
// two if it needs them.
//
// For dense lanes, `starts` tells the lists apart, and empty ones pad them to a multiple of
// NQ_TILE_ALIGNMENT. For sparse lanes, the last byte of a probe's code is the number of its list.
typedef struct {
    uint32_t *keys, *code_words[2];
    size_t count;
    uint32_t *starts; // list i is [starts[i], starts[i + 1])
    size_t lists;     // 0 for sparse lanes
} nq_selection;

enum { NQ_MAX_SPARSE_LISTS = 256 };

// Which probes go below a branch of the tree.
typedef struct {
    uint32_t bit;      // of the key
    bool forbids;      // the lanes below all have that bit, so the probes that have it stay behind
    bool last;         // only leaves are below, so the keys are no longer needed
    uint8_t weight;    // taken off the load of the probes that have the bit
    uint8_t most_load; // the probes that then have more than this stay behind too
} nq_branch;

// Below, `scratch` has 2 bytes for each probe and each item of slack. For sparse lanes it also has
// at least this many vectors.
enum { NQ_SPARSE_SCRATCH_VECTORS = 1600 };

typedef struct {
    unsigned vector_bytes;
    unsigned slot_lanes; // adjacent lanes of a dense leaf that belong to one list: 4 or 8
    unsigned ticks_per_step;

    // Takes the diagonals of a leaf's lanes, those of lane 64j + i at [i * width / 8 + j], and
    // overwrites them. Writes `slice_count` slices: slice d has the lanes that avoid diagonal d.
    void (*slice)(nq_diagonals *lanes, size_t width, unsigned slice_count, void *slices);

    // Fills the table from a leaf's slices, the last of which tells real lanes from padding.
    void (*tabulate)(const nq_class_squares *squares, const void *slices, unsigned slice_count,
                     const nq_table *table);

    // Copies the probes that go below the branch.
    void (*select)(const nq_selection *from, nq_branch branch, nq_selection *to, void *scratch);

    // Dense: adds each slot's survivors of each list of probes to the cell at the slot's offset
    // plus the list's number. There is at least one probe.
    void (*count_survivors)(const nq_table *table, const nq_selection *probes,
                            const uint32_t *slot_offsets, nq_tile tile);

    // Sparse: for each survivor, adds to `*sum` the cell that lies in the row of the probe's list,
    // at the lane's offset. The leaf has one vector. Returns the number of survivors.
    size_t (*sum_survivors)(const nq_table *table, const nq_selection *probes,
                            const uint16_t *lane_offsets, nq_tile tile, nq_wide *sum,
                            void *scratch);

    // Multiplies each cell by its weight. It may go on into the padding.
    void (*weigh)(nq_tile row, const uint16_t *weights, size_t cells);

    // For each z below z_end, sums white[z][w] * black[w][z] over the w below w_end. It may go on
    // into the padding of the tiles, and of `sums`.
    void (*multiply)(nq_tile white, nq_tile black, size_t z_end, size_t w_end, uint64_t *sums);
} nq_kernel_code;

// NULL if this CPU or this build lacks it.
const nq_kernel_code *nq_kernel_code_for(nq_kernel kernel);

extern const nq_kernel_code nq_portable_code, nq_avx2_code, nq_avx512_code, nq_avx512_bitalg_code;
