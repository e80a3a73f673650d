// /solutions is work that is done many times: each time it has one more chunk of the stream, or a
// refusal as its answer. Between chunks it is not in the pool, so an idle client costs no CPU.
#pragma once

#include "work/work.h"

const char *solutions_content_type(const work *stream);
span solutions_chunk(const work *stream);
// Drops the chunk and makes the work ready for the pool again. False if that was the last.
bool solutions_continue(work *stream);
