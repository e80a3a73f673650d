// What an algorithm provides to be a task. Its own task and piece structures begin with these.
#pragma once

#include "nqueens.h"

// The guarantees are those of the public functions with the same names.
typedef struct {
    nq_state (*take)(nq_task *task, nq_piece **piece);
    void (*run)(nq_piece *piece, unsigned steps);
    void (*give)(nq_task *task, nq_piece *piece);
    size_t (*read)(nq_task *task, uint32_t *columns, size_t max_solutions); // NULL for a counter
    nq_progress (*report)(const nq_task *task);
    void (*close)(nq_task *task);
} nq_task_type;

struct nq_task {
    const nq_task_type *type;
};

struct nq_piece {
    nq_task *task;
};
