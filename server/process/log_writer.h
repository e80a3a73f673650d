// Writes the log's lines to standard error on a thread of its own. Standard error may be a pipe
// that nobody reads, so other threads only queue their lines, and a line that does not fit is
// dropped.
#pragma once

#include <limits.h>

#include "text/span.h"

// A pipe takes this much in one piece, so lines never mix with another process's.
enum { MAX_LOG_LINE = PIPE_BUF };

// The writer calls `report_dropped` when it has caught up after lines were dropped.
// False with errno on failure.
bool log_writer_start(void (*report_dropped)(uint64_t lines));

// `line` ends in a newline; an empty one counts as dropped. Before log_writer_start, this writes
// the line itself.
void log_writer_add(span line);

uint64_t log_writer_dropped(void);

// Waits for the queued lines to be written, for a second at most. Call it before exiting.
void log_writer_stop(void);
