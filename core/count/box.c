// Sets up, divides and frees the counter of a box. phases.c runs it.
#include "count/box.h"

#include <assert.h>
#include <string.h>

void nq_box_start(nq_box_counter *counter, const nq_geometry *board, const nq_split *split,
                  const nq_kernel_code *kernel, const nq_box *box, nq_tactics tactics) {
    counter->board = board;
    counter->split = counter->tiles.split = split;
    counter->tiles.n = board->n;
    counter->box = *box;
    counter->tactics = tactics;
    counter->sum = 0;
    counter->phase = NQ_RANKING_SETS;
    counter->kinds_ranked = 0;
    counter->batch_count =
        (unsigned)nq_divide_up(nq_range_size(box->ranges[NQ_ROWS][NQ_EVEN]), tactics.batch);
    assert(counter->batch_count <= NQ_MAX_BATCHES && tactics.batch <= NQ_MAX_BATCH);
    for (unsigned colour = 0; colour < 2; colour++) {
        unsigned rows = nq_class_size(split, board->n, colour, NQ_ODD);
        bool dense = tactics.layouts[colour] == NQ_DENSE;
        assert(dense ? rows <= 8 : rows >= 2 && colour == split->heavy_colour);
        counter->formats[colour] = (nq_format){
            .kernel = kernel,
            .layout = tactics.layouts[colour],
            .pass = dense ? nq_dense_pass_size(kernel, rows, nq_line_count(board->n, !colour)) : 1,
            .slice_count = 2 * board->n + 1, // only padding uses the one beyond the diagonals
            .by_shape = tactics.by_shape[colour],
            .sorted = tactics.layouts[!colour] == NQ_DENSE,
        };
    }
}

bool nq_box_divide(nq_box_counter *counter, nq_box *rest) {
    if (counter->phase <= NQ_OPENING_TILE || counter->phase == NQ_BOX_DONE)
        return false;
    *rest = counter->box;
    for (unsigned parity = 0; parity < 2; parity++) {
        nq_range *own = &counter->box.ranges[NQ_COLUMNS][parity],
                 *given = &rest->ranges[NQ_COLUMNS][parity];
        if (counter->columns[parity].end < nq_columns_end(counter->split, &counter->box, parity)) {
            own->end = given->first = counter->columns[parity].end;
            return true;
        }
        *given = counter->columns[parity];
    }
    enum { LEAST_YS = 4 }; // that are worth making the lanes again for
    nq_range *ys = &counter->box.ranges[NQ_ROWS][NQ_ODD];
    if (ys->end < counter->y + 2 * LEAST_YS)
        return false;
    ys->end = rest->ranges[NQ_ROWS][NQ_ODD].first = (counter->y + ys->end + 2) / 2;
    return true;
}

void nq_box_counter_free(nq_box_counter *counter) {
    for (unsigned i = 0; i < 2; i++) {
        nq_free(counter->sets[NQ_ROWS][i].items);
        nq_free(counter->sets[NQ_COLUMNS][i].items);
        nq_free(counter->tile_counts[i].items);
        nq_probes_free(&counter->probes[i]);
        for (unsigned batch = 0; batch < NQ_MAX_BATCHES; batch++)
            nq_lanes_free(&counter->lanes[batch][i]);
    }
    nq_lister_free(&counter->lister);
    nq_arranger_free(&counter->arranger);
    nq_matcher_free(&counter->matcher);
    memset(counter, 0, sizeof *counter);
}
