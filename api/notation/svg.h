// Draws a board as SVG. The picture needs no font and holds none of the user's text.
#pragma once

#include "text/buffer.h"

enum { MAX_PICTURE_N = 256 };

typedef struct {
    uint32_t n;
    const nq_square *queens;
    size_t queen_count;
    const nq_square *blocked;
    size_t blocked_count;
    const nq_conflict *conflicts;
    size_t conflict_count;
} svg_board;

void svg_draw(const svg_board *board, buffer *svg);
