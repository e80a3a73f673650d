#include "search/counting/cover_count.h"

#include "search/counting/parallel_count.h"
#include "search/exact_cover.h"
#include "symmetry.h"

typedef struct {
    nq_count_piece piece;
    bool unique;
    nq_cover cover;
    uint64_t *total_by_square; // of all pieces, or NULL
    uint64_t by_square[];      // this piece's own, so that threads share nothing as they run
} cover_piece;

static nq_outcome run(nq_count_piece *piece, nq_nanos *time_left) {
    cover_piece *self = (cover_piece *)piece;
    nq_cover *cover = &self->cover;
    unsigned size = cover->board->size;
    nq_outcome outcome;
    while ((outcome = nq_cover_next(cover, time_left)) == NQ_FOUND) {
        if (self->unique && !nq_is_least_image(cover->columns, size))
            continue;
        piece->found++;
        for (unsigned row = 0; self->total_by_square && row < size; row++)
            self->by_square[row * size + cover->columns[row]]++;
    }
    return outcome;
}

static bool can_split(const nq_count_piece *piece) {
    return nq_cover_can_split(&((const cover_piece *)piece)->cover);
}

static void split(nq_count_piece *piece, nq_count_piece *other_piece) {
    cover_piece *self = (cover_piece *)piece, *other = (cover_piece *)other_piece;
    other->unique = self->unique;
    other->total_by_square = self->total_by_square;
    nq_cover_split(&self->cover, &other->cover);
}

static void collect(const nq_count_piece *piece) {
    const cover_piece *self = (const cover_piece *)piece;
    unsigned size = self->cover.board->size;
    for (unsigned square = 0; self->total_by_square && square < size * size; square++)
        self->total_by_square[square] += self->by_square[square];
}

nq_status nq_cover_count_open(const nq_reduced_board *board, bool unique, uint64_t *by_square,
                              const nq_budget *budget, nq_task **task) {
    static const nq_count_piece_type type = {run, can_split, split, collect};
    size_t squares = by_square ? (size_t)board->size * board->size : 0;
    cover_piece *self =
        nq_parallel_count_open(&type, sizeof *self + squares * sizeof *by_square, budget, task);
    if (!self)
        return NQ_NO_MEMORY;
    self->unique = unique;
    self->total_by_square = by_square;
    nq_subtree all = nq_whole_tree(board);
    nq_nanos negligible = 0;
    nq_cover_start(&self->cover, &all, 0, &negligible);
    return NQ_OK;
}
