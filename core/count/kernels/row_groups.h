// A probe meets a leaf in one look-up for each group of its rows: first some triples, then pairs,
// and perhaps a last row alone. The leaf's table has the groups' entries one after another, one for
// each choice of their columns, and the first row's column changes fastest.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The placement of no queens has a group too, with one entry.
static inline unsigned nq_group_count(unsigned rows, unsigned triples) {
    return rows ? (rows - triples + 1) / 2 : 1;
}

static inline size_t nq_table_entries(size_t rows, size_t columns, size_t triples) {
    size_t rest = rows - 3 * triples;
    return rows ? ((triples * columns + rest / 2) * columns + rest % 2) * columns : 1;
}

// Offsets count units of 8 bytes, so that they fit 16 bits and the CPU scales them at no cost.
enum { NQ_OFFSET_UNIT = 8 };

// A probe's code names its entries, and is the sum of a term for each of its queens.

// For dense lanes, each 16 bits are the offset of a group's entry. The group's first queen also
// adds the place where its entries begin.
static inline uint64_t nq_dense_code(unsigned row, unsigned column, unsigned columns,
                                     unsigned triples, unsigned entry_bytes) {
    unsigned group = row < 3 * triples ? row / 3 : (row - triples) / 2;
    unsigned triples_above = group < triples ? group : triples,
             first_row = 2 * group + triples_above;
    uint64_t entry = column;
    for (unsigned above = first_row; above < row; above++)
        entry *= columns;
    if (row == first_row && row > 0)
        entry += nq_table_entries(first_row, columns, triples_above);
    return entry * entry_bytes / NQ_OFFSET_UNIT << 16 * group;
}

// Probes for sparse lanes are copied so often on their way down that a code has only a byte for
// each pair: the number of its entry among the pair's own. In each 32 bits the pairs come in the
// order 0, 2, 1, 3, so that one shift and mask put pairs 0 and 1, or 2 and 3, in the halves of a
// word.
static inline uint64_t nq_sparse_code(unsigned row, unsigned column, unsigned columns) {
    unsigned pair = row / 2, byte = pair / 4 * 4 + pair % 2 * 2 + pair / 2 % 2;
    return (uint64_t)(row % 2 ? column * columns : column) << 8 * byte;
}
