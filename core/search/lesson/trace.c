#include "backtrack_trace.h"

// Whether no queen above `row` attacks the one in it.
static bool is_safe(const uint32_t *columns, uint32_t row) {
    for (uint32_t above = 0; above < row; above++) {
        uint32_t distance = row - above;
        if (columns[above] == columns[row] || columns[above] + distance == columns[row] ||
            columns[above] == columns[row] + distance)
            return false;
    }
    return true;
}

static void try_square(nq_trace *trace, uint32_t row, uint32_t column) {
    trace->started = true;
    trace->row = row;
    trace->columns[row] = column;
    trace->action = is_safe(trace->columns, row) ? NQ_PLACE : NQ_REJECT;
}

bool nq_trace_next(nq_trace *trace) {
    const uint32_t row = trace->row;
    if (!trace->started) {
        try_square(trace, 0, 0);
    } else if (trace->action == NQ_SOLUTION) {
        trace->action = NQ_REMOVE;
    } else if (trace->action == NQ_PLACE) {
        if (row + 1 < trace->n)
            try_square(trace, row + 1, 0);
        else
            trace->action = NQ_SOLUTION;
    } else if (trace->columns[row] + 1 < trace->n) {
        try_square(trace, row, trace->columns[row] + 1);
    } else if (row > 0) {
        trace->row--;
        trace->action = NQ_REMOVE;
    } else {
        return false;
    }
    return true;
}

bool nq_trace_is_valid(const nq_trace *trace) {
    if (trace->n < 1 || trace->n > NQ_MAX_TRACE_N)
        return false;
    if (!trace->started)
        return true;
    if (trace->row >= trace->n || (unsigned)trace->action > NQ_SOLUTION ||
        (trace->action == NQ_SOLUTION && trace->row != trace->n - 1))
        return false;
    for (uint32_t row = 0; row <= trace->row; row++) {
        bool rejected = row == trace->row && trace->action == NQ_REJECT;
        if (trace->columns[row] >= trace->n || is_safe(trace->columns, row) == rejected)
            return false;
    }
    return true;
}
