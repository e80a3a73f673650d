// Rewrites as ASCII what word processors, terminals and other keyboards put in its place.
#pragma once

#include "notation/reader/tokens.h"

// Leaves `*text` alone if it needs no change. Otherwise it points `*text` into a new `*copy`, for
// nq_free. Characters with no ASCII form, such as those of a title, stay as UTF-8. NQ_INVALID has
// only this cause:
#define DAMAGED_UTF16 "The text is damaged UTF-16. Save it again, as UTF-8."
nq_status normalize_text(span *text, const nq_budget *budget, const atomic_bool *abandoned,
                         char **copy);
