// /solutions: a stream. Its work finishes once for each chunk, and is then run again; it has an
// `answer` only if it is refused. Between chunks it is not in the pool, so an idle client costs no
// CPU.
#pragma once

#include "work/work.h"

const char *solutions_content_type(const work *stream);
span solutions_chunk(const work *stream);
// Drops the chunk and makes the work ready for the pool again. False if that was the last.
bool solutions_continue(work *stream);
