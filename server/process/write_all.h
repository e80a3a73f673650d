#pragma once

#include "text/span.h"

// Writes until `*rest` is empty, and waits even if another process has made the descriptor
// non-blocking. False with errno on failure; `*rest` is then what was not written.
bool write_all(int descriptor, span *rest);
