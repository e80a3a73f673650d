#include "task.h"

const char *nq_version(void) {
    return NQ_VERSION;
}

const char *nq_status_text(nq_status status) {
    switch (status) {
    case NQ_OK:
        return "no error";
    case NQ_INVALID:
        return "the query is out of range or has no meaning";
    case NQ_CONFLICT:
        return "given queens attack each other or stand on a blocked square";
    case NQ_NO_MEMORY:
        return "out of memory";
    case NQ_NO_KERNEL:
        return "this CPU lacks the kernel";
    case NQ_INTERNAL:
        break;
    }
    return "a result failed its own check";
}

nq_state nq_take(nq_task *task, nq_piece **piece) {
    return task->type->take(task, piece);
}

void nq_run(nq_piece *piece, unsigned steps) {
    piece->task->type->run(piece, steps);
}

void nq_give(nq_task *task, nq_piece *piece) {
    task->type->give(task, piece);
}

size_t nq_read(nq_task *task, uint32_t *columns, size_t max_solutions) {
    return task->type->read ? task->type->read(task, columns, max_solutions) : 0;
}

nq_progress nq_report(const nq_task *task) {
    return task->type->report(task);
}

void nq_close(nq_task *task) {
    if (task)
        task->type->close(task);
}
