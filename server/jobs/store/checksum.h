// SQLite has no checksums, and one changed digit would be a wrong count. So each stored sum and
// count has one, in the column `seal`.
#pragma once

#include <sqlite3.h>

// Adds the SQL function checksum(...), which hashes its arguments as text. Returns SQLite's code.
int checksum_register(sqlite3 *connection);
