// Stores hold these values, so the formula must never change: 64-bit FNV-1a over the arguments'
// text, each with its final NUL and each byte padded to eight, without the lowest bit of the hash.
#include "jobs/store/checksum.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static const uint64_t FNV_OFFSET = 0xcbf29ce484222325, FNV_PRIME = 0x100000001b3;
enum { PADDED_BYTES = 8 };

static uint64_t add_byte(uint64_t hash, unsigned char byte) {
    hash ^= byte;
    for (int i = 0; i < PADDED_BYTES; i++)
        hash *= FNV_PRIME;
    return hash;
}

static void checksum(sqlite3_context *context, int count, sqlite3_value **values) {
    uint64_t hash = FNV_OFFSET;
    for (int i = 0; i < count; i++) {
        bool is_null = sqlite3_value_type(values[i]) == SQLITE_NULL;
        const unsigned char *text = sqlite3_value_text(values[i]);
        if (!text && !is_null) {
            sqlite3_result_error_nomem(context);
            return;
        }
        for (; text && *text; text++)
            hash = add_byte(hash, *text);
        hash = add_byte(hash, 0);
    }
    sqlite3_result_int64(context, (int64_t)(hash >> 1));
}

int checksum_register(sqlite3 *connection) {
    return sqlite3_create_function(connection, "checksum", -1, SQLITE_UTF8, NULL, checksum, NULL,
                                   NULL);
}
