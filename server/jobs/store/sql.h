// Prepared statements on one SQLite connection. The first error sticks and later calls do nothing,
// so a series of statements is checked once, by sql_end.
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_STATEMENTS = 32, SQL_ERROR_SIZE = 160 };

typedef struct {
    sqlite3 *connection;
    bool failed;
    int code;                   // of the last error: a primary result code
    char error[SQL_ERROR_SIZE]; // likewise, in words
    struct {
        const char *text;
        sqlite3_stmt *statement;
    } prepared[MAX_STATEMENTS];
} sql;

typedef struct {
    int type; // SQLITE_INTEGER, SQLITE_FLOAT or SQLITE_TEXT; 0 ends a list
    int64_t integer;
    double real;
    const char *text; // may be NULL
} sql_value;

#define SQL_INTEGER(value)                                                                         \
    { SQLITE_INTEGER, .integer = (value) }
#define SQL_REAL(value)                                                                            \
    { SQLITE_FLOAT, .real = (value) }
#define SQL_TEXT(value)                                                                            \
    { SQLITE_TEXT, .text = (value) }
#define SQL_VALUES(...) ((const sql_value[]){__VA_ARGS__, {0}})

// Records `code` unless it is SQLITE_OK.
void sql_check(sql *self, int code);

// `text` must be a literal, since statements are kept by its address. `values` may be NULL.
sqlite3_stmt *sql_query(sql *self, const char *text, const sql_value *values);
bool sql_next_row(sql *self, sqlite3_stmt *rows);
// The column's text; "" for NULL.
const char *sql_text(sql *self, sqlite3_stmt *row, int column);

void sql_run(sql *self, const char *text, const sql_value *values);
int64_t sql_integer(sql *self, const char *text); // the first value of the first row, or 0

// Commits any transaction, or rolls it back after an error. False if anything failed.
bool sql_end(sql *self);
void sql_close(sql *self);
