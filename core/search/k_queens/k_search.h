// Searches the whole tree below a node, as a counting task with as many pieces as are asked for.
#pragma once

#include "search/k_queens/node.h"

// `root` needs more than NQ_QUEENS_IN_BULK queens. If it equals its mirror image, give the board's
// width as `mirror_width`, which halves the work; if not, give 0.
nq_status nq_k_search_open(const nq_k_node *root, unsigned mirror_width, const nq_budget *budget,
                           nq_task **task);
