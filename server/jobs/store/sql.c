#include "jobs/store/sql.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// SQLite calls a full quota or a limit on file sizes an I/O error. The file's own errno tells more.
static int system_error(const sql *self) {
    sqlite3_file *wal = NULL;
    int error = 0;
    (void)sqlite3_file_control(self->connection, "main", SQLITE_FCNTL_JOURNAL_POINTER, &wal);
    if (wal && wal->pMethods)
        (void)wal->pMethods->xFileControl(wal, SQLITE_FCNTL_LAST_ERRNO, &error);
    return error ? error : sqlite3_system_errno(self->connection);
}

void sql_check(sql *self, int code) {
    if (code == SQLITE_OK || self->failed)
        return;
    self->failed = true;
    self->code = code & 0xff;
    bool from_system = self->code == SQLITE_IOERR || self->code == SQLITE_CANTOPEN;
    int cause = from_system && self->connection ? system_error(self) : 0;
    if (self->code == SQLITE_FULL)
        cause = ENOSPC;
    bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    (void)snprintf(self->error, sizeof self->error, cause ? "%s (%s)" : "%s",
                   full ? "the disk is full" : sqlite3_errstr(code), strerror(cause));
}

static sqlite3_stmt *prepare(sql *self, const char *text) {
    size_t slot = 0;
    while (slot < MAX_STATEMENTS && self->prepared[slot].text && self->prepared[slot].text != text)
        slot++;
    if (slot == MAX_STATEMENTS) {
        sql_check(self, SQLITE_INTERNAL);
        return NULL;
    }
    sqlite3_stmt **statement = &self->prepared[slot].statement;
    self->prepared[slot].text = text;
    if (*statement)
        (void)sqlite3_reset(*statement); // repeats the last step's error, which was seen then
    else
        sql_check(self, sqlite3_prepare_v2(self->connection, text, -1, statement, NULL));
    return *statement;
}

static int bind_value(sqlite3_stmt *statement, int index, const sql_value *value) {
    if (value->type == SQLITE_INTEGER)
        return sqlite3_bind_int64(statement, index, value->integer);
    if (value->type == SQLITE_FLOAT)
        return sqlite3_bind_double(statement, index, value->real);
    return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_STATIC);
}

sqlite3_stmt *sql_query(sql *self, const char *text, const sql_value *values) {
    sqlite3_stmt *statement = self->failed ? NULL : prepare(self, text);
    for (int i = 0; statement && values && values[i].type; i++)
        sql_check(self, bind_value(statement, i + 1, &values[i]));
    return statement;
}

bool sql_next_row(sql *self, sqlite3_stmt *rows) {
    int code = self->failed ? SQLITE_DONE : sqlite3_step(rows);
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        sql_check(self, code);
    return code == SQLITE_ROW;
}

const char *sql_text(sql *self, sqlite3_stmt *row, int column) {
    bool is_null = sqlite3_column_type(row, column) == SQLITE_NULL;
    const unsigned char *text = sqlite3_column_text(row, column);
    if (!text && !is_null)
        sql_check(self, SQLITE_NOMEM);
    return text ? (const char *)text : "";
}

void sql_run(sql *self, const char *text, const sql_value *values) {
    sqlite3_stmt *statement = sql_query(self, text, values);
    while (sql_next_row(self, statement))
        continue;
}

int64_t sql_integer(sql *self, const char *text) {
    sqlite3_stmt *row = sql_query(self, text, NULL);
    int64_t value = sql_next_row(self, row) ? sqlite3_column_int64(row, 0) : 0;
    (void)sqlite3_reset(row);
    return value;
}

bool sql_end(sql *self) {
    for (size_t slot = 0; slot < MAX_STATEMENTS; slot++)
        (void)sqlite3_reset(self->prepared[slot].statement);
    if (self->connection && !sqlite3_get_autocommit(self->connection)) {
        sql_run(self, "COMMIT", NULL);
        if (self->failed) // SQLite may have rolled back already, and then this fails
            (void)sqlite3_exec(self->connection, "ROLLBACK", NULL, NULL, NULL);
    }
    bool succeeded = !self->failed;
    self->failed = false;
    return succeeded;
}

void sql_close(sql *self) {
    for (size_t slot = 0; slot < MAX_STATEMENTS; slot++)
        (void)sqlite3_finalize(self->prepared[slot].statement);
    (void)sqlite3_close(self->connection); // refuses only while statements are open
    *self = (sql){0};
}
