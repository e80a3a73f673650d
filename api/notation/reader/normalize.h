// Rewrites what word processors, terminals and other keyboards put in place of ASCII.
#pragma once

#include "notation/reader/tokens.h"

// Leaves `*text` alone if it is plain already. Otherwise it points `*text` into a new `*copy`, for
// nq_free. Characters with no ASCII form, such as those of a title, stay as UTF-8.
nq_status normalize_text(span *text, const nq_budget *budget, const atomic_bool *abandoned,
                         char **copy);

enum { NOT_A_CHARACTER = 0xFFFD };

// Takes one character off the front of `rest`, or one byte that is not UTF-8.
uint32_t take_character(span *rest);
