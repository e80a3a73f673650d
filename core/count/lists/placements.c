// Backtracking would mispredict a branch for nearly every placement, and deliver them unsorted.
// Instead, the list for a column set is made from the lists for its subsets with one column fewer,
// by a filter that does not branch. Those shorter lists are remembered, since many sets share them.
#include "count/lists/placements.h"

#include "count/lists/shapes.h"

#include <assert.h>

// Above this many remembered placements, they are forgotten between two lists.
enum { PARTIAL_LIMIT = 1 << 20 };

typedef struct {
    uint32_t generation, first, count;
} partial_list;

static void describe_row(nq_lister *lister, const nq_geometry *board,
                         const nq_colour_format *format, unsigned row, unsigned column_parity) {
    nq_class_squares *squares = &lister->squares;
    unsigned k = squares->rows++;
    assert(k < NQ_MAX_CLASS_SIZE);
    squares->allowed[k] = 0;
    for (unsigned j = 0; j < squares->columns; j++) {
        unsigned column = nq_line_position(board->n, column_parity, j);
        unsigned rising = nq_rising_diagonal(board->n, row, column);
        unsigned falling = nq_falling_diagonal(row, column);
        squares->allowed[k] |= (nq_line_set)((board->allowed[row] >> column & 1) << j);
        squares->rising[k][j] = (uint8_t)rising;
        squares->falling[k][j] = (uint8_t)falling;
        uint64_t load = format->weights[rising] + format->weights[falling];
        uint64_t code = format->layout == NQ_DENSE
                            ? nq_dense_code(k, j, squares->columns, format->triples, NQ_LEAF_BYTES)
                            : nq_sparse_code(k, j, squares->columns) | load << NQ_LOAD_SHIFT;
        lister->queens[k][j] = (nq_placement){
            .diagonals = (nq_diagonals)1 << rising | (nq_diagonals)1 << falling,
            .code = code,
        };
    }
}

static void forget_partial_lists(nq_lister *lister) {
    lister->generation++;
    lister->partial_count = 0;
}

void nq_lister_start(nq_lister *lister, const nq_geometry *board, const nq_colour_format *format,
                     unsigned row_parity, nq_line_set rows, const nq_ranked_set *column_sets,
                     unsigned list_count) {
    unsigned column_parity = row_parity ^ format->colour;
    lister->squares.rows = 0;
    lister->squares.triples = format->triples;
    lister->squares.columns = nq_line_count(board->n, column_parity);
    for (uint32_t rest = rows; rest; rest &= rest - 1) {
        unsigned row = nq_line_position(board->n, row_parity, nq_first_member(rest));
        describe_row(lister, board, format, row, column_parity);
    }
    lister->colour = format->colour;
    lister->skip_images = row_parity == NQ_EVEN && format->by_shape;
    lister->slot_lanes =
        row_parity == NQ_EVEN && format->layout == NQ_DENSE ? format->kernel->slot_lanes : 0;
    lister->column_sets = column_sets;
    lister->first_list = lister->list_count;
    lister->list_count += list_count;
    forget_partial_lists(lister);
}

// Copies the placements that leave room for `queen`, with her added.
static nq_placement *add_queen(const nq_placement *from, size_t count, nq_placement queen,
                               nq_placement *to) {
    typedef uint64_t both_fields __attribute__((vector_size(sizeof(nq_placement)), may_alias));
    both_fields addition = {queen.diagonals, queen.code};
    for (const nq_placement *end = from + count; from < end; from++) {
        bool fits = (from->diagonals & queen.diagonals) == 0;
        *(both_fields *)to = *(const both_fields *)from + addition;
        to += fits;
    }
    return to;
}

// Appends the placements of the first `rows` rows on `columns` to the `*length` in `list`, and says
// where they are. It first remembers the shorter lists that it needs, so a pause loses no work.
static bool append(nq_lister *lister, uint32_t columns, unsigned rows, nq_array *list,
                   size_t *length, partial_list *appended, nq_effort *effort) {
    partial_list *index = lister->partial_index.items;
    uint32_t choices = rows ? columns & lister->squares.allowed[rows - 1] : 0;
    size_t candidates = 0;
    for (uint32_t rest = choices; rest; rest &= rest - 1) {
        uint32_t fewer = columns ^ (rest & -rest);
        if (index[fewer].generation != lister->generation &&
            !append(lister, fewer, rows - 1, &lister->partial, &lister->partial_count,
                    &index[fewer], effort))
            return false;
        candidates += index[fewer].count;
    }
    if (nq_exhausted(effort) ||
        !nq_array_fit(list, *length + candidates + NQ_MAX_SLOT_LANES, sizeof(nq_placement), effort))
        return false;
    nq_placement *start = (nq_placement *)list->items + *length, *to = start;
    const nq_placement *partial = lister->partial.items;
    if (rows == 0)
        *to++ = (nq_placement){0};
    for (uint32_t rest = choices; rest; rest &= rest - 1) {
        const partial_list *fewer = &index[columns ^ (rest & -rest)];
        nq_placement queen = lister->queens[rows - 1][nq_first_member(rest)];
        to = add_queen(partial + fewer->first, fewer->count, queen, to);
    }
    *appended = (partial_list){lister->generation, (uint32_t)*length, (uint32_t)(to - start)};
    *length += appended->count;
    nq_spend(effort, 3 * candidates + (size_t)25 * rows);
    return true;
}

// `append` has left room for this.
static size_t pad_to_slot(nq_placement *placements, size_t length, size_t slot_lanes) {
    for (size_t i = 0; i < NQ_MAX_SLOT_LANES - 1; i++)
        placements[length + i] = NQ_PADDING;
    return (length + slot_lanes - 1) & -slot_lanes; // nq_round_up would divide for every list
}

bool nq_lister_run(nq_lister *lister, nq_effort *effort) {
    size_t subsets = (size_t)1 << lister->squares.columns;
    if (!nq_array_fit(&lister->partial_index, subsets, sizeof(partial_list), effort) ||
        !nq_array_fit(&lister->starts, lister->list_count + 1, sizeof(uint32_t), effort))
        return false;
    uint32_t *starts = lister->starts.items;
    starts[0] = 0;
    for (; lister->lists_done < lister->list_count; lister->lists_done++) {
        size_t length = starts[lister->lists_done];
        nq_line_set columns =
            lister->column_sets[lister->lists_done - lister->first_list].lines[lister->colour];
        partial_list appended;
        bool skipped =
            lister->skip_images && nq_lane_needs(columns, lister->squares.columns) == NQ_NEVER;
        if (!skipped && !append(lister, columns, lister->squares.rows, &lister->placements, &length,
                                &appended, effort))
            return false;
        lister->longest = nq_max(lister->longest, length - starts[lister->lists_done]);
        if (lister->slot_lanes && !skipped)
            length = pad_to_slot(lister->placements.items, length, lister->slot_lanes);
        starts[lister->lists_done + 1] = (uint32_t)length;
        if (lister->partial_count > PARTIAL_LIMIT)
            forget_partial_lists(lister);
    }
    return true;
}

void nq_lister_free(nq_lister *lister) {
    nq_free(lister->placements.items);
    nq_free(lister->starts.items);
    nq_free(lister->partial.items);
    nq_free(lister->partial_index.items);
}
