#include "jobs/store/store.h"

#include <stdio.h>
#include <string.h>

#include "wide_count.h"

static nq_count read_count(sql *database, const char *text) {
    nq_count count = {0};
    if (!nq_count_parse(text, strlen(text), &count))
        sql_check(database, SQLITE_CORRUPT);
    return count;
}

static job_row read_job(sql *database, sqlite3_stmt *row) {
    job_row read = {.number = sqlite3_column_int64(row, 0),
                    .n = (uint32_t)sqlite3_column_int(row, 1),
                    .unique = sqlite3_column_int(row, 2),
                    .plan_version = (uint32_t)sqlite3_column_int(row, 3),
                    .units_total = (uint32_t)sqlite3_column_int(row, 4),
                    .units_done = (uint32_t)sqlite3_column_int(row, 5),
                    .progress = sqlite3_column_double(row, 6),
                    .elapsed_s = sqlite3_column_double(row, 7),
                    .cpu_s = sqlite3_column_double(row, 8),
                    .counted = sqlite3_column_type(row, 9) != SQLITE_NULL};
    if (read.counted)
        read.count = read_count(database, sql_text(database, row, 9));
    (void)snprintf(read.id, sizeof read.id, "%s", sql_text(database, row, 10));
    (void)snprintf(read.created_at, sizeof read.created_at, "%s", sql_text(database, row, 11));
    (void)snprintf(read.failure, sizeof read.failure, "%s", sql_text(database, row, 12));
    if (!sqlite3_column_int(row, 13))
        sql_check(database, SQLITE_CORRUPT);
    return read;
}

bool store_list_jobs(job_store *self, job_list *all) {
    sql *database = &self->database;
    sqlite3_stmt *rows =
        sql_query(database,
                  "SELECT number, n, is_unique, plan_version, units_total, units_done, progress,"
                  "  elapsed_s, cpu_s, count, id, created_at, failure,"
                  "  seal = checksum(n, is_unique, plan_version, count) "
                  "FROM jobs ORDER BY number",
                  NULL);
    for (all->count = 0; all->count < MAX_JOBS && sql_next_row(database, rows); all->count++)
        all->jobs[all->count] = read_job(database, rows);
    return sql_end(database);
}

bool store_add_job(job_store *self, const job_row *wanted) {
    sql_run(&self->database,
            "INSERT INTO jobs (id, created_at, n, is_unique, plan_version, units_total, seal) "
            "VALUES (lower(hex(randomblob(8))), strftime('%Y-%m-%dT%H:%M:%SZ'), ?1, ?2, ?3, ?4,"
            "  checksum(?1, ?2, ?3, NULL))",
            SQL_VALUES(SQL_INTEGER(wanted->n), SQL_INTEGER(wanted->unique),
                       SQL_INTEGER(wanted->plan_version), SQL_INTEGER(wanted->units_total)));
    return sql_end(&self->database);
}

bool store_retry_job(job_store *self, const job_row *failed) {
    sql *database = &self->database;
    const sql_value *number = SQL_VALUES(SQL_INTEGER(failed->number));
    sql_run(database, "BEGIN", NULL);
    sql_run(database, "UPDATE jobs SET failure = NULL WHERE number = ?", number);
    if (failed->units_done == failed->units_total) {
        sql_run(database, "DELETE FROM units WHERE job = ?", number);
        sql_run(database, "UPDATE workers SET units = 0 WHERE job = ?", number);
        sql_run(database, "UPDATE jobs SET units_done = 0, progress = 0 WHERE number = ?", number);
    }
    return sql_end(database);
}

bool store_delete_job(job_store *self, const job_row *deleted) {
    sql_run(&self->database, "DELETE FROM jobs WHERE number = ?",
            SQL_VALUES(SQL_INTEGER(deleted->number)));
    return sql_end(&self->database);
}

static void save_unit(sql *database, const job_row *owner, const unit_row *unit) {
    char sum[NQ_COUNT_TEXT_SIZE];
    if (!unit->worker)
        sql_run(database, "DELETE FROM units WHERE job = ? AND unit = ?",
                SQL_VALUES(SQL_INTEGER(owner->number), SQL_INTEGER(unit->unit)));
    else
        sql_run(database,
                "REPLACE INTO units (job, unit, sum, worker, audit, seal) "
                "VALUES (?1, ?2, ?3, ?4, ?5, checksum(?1, ?2, ?3))",
                SQL_VALUES(SQL_INTEGER(owner->number), SQL_INTEGER(unit->unit),
                           SQL_TEXT(nq_count_text(unit->sum, sum)), SQL_TEXT(unit->worker),
                           SQL_INTEGER(unit->audit)));
}

static void save_worker(sql *database, const job_row *owner, const worker_row *worker) {
    sql_run(database, "REPLACE INTO workers (job, name, units, distrusted) VALUES (?, ?, ?, ?)",
            SQL_VALUES(SQL_INTEGER(owner->number), SQL_TEXT(worker->name),
                       SQL_INTEGER(worker->units), SQL_INTEGER(worker->distrusted)));
    if (worker->distrusted)
        sql_run(database,
                "UPDATE workers SET distrusted = 1 "
                "WHERE name = ? AND job IN (SELECT number FROM jobs WHERE count IS NULL)",
                SQL_VALUES(SQL_TEXT(worker->name)));
}

bool store_save(job_store *self, const job_changes *changes) {
    sql *database = &self->database;
    const job_row *saved = &changes->job;
    char count[NQ_COUNT_TEXT_SIZE];
    sql_run(database, "BEGIN", NULL);
    for (size_t i = 0; i < changes->unit_count; i++)
        save_unit(database, saved, &changes->units[i]);
    for (size_t i = 0; i < changes->worker_count; i++)
        save_worker(database, saved, &changes->workers[i]);
    sql_run(
        database,
        "UPDATE jobs SET count = ?1, seal = checksum(n, is_unique, plan_version, ?1), failure = ?,"
        "  units_done = ?, progress = ?, elapsed_s = ?, cpu_s = ? WHERE number = ?",
        SQL_VALUES(SQL_TEXT(saved->counted ? nq_count_text(saved->count, count) : NULL),
                   SQL_TEXT(saved->failure[0] ? saved->failure : NULL),
                   SQL_INTEGER(saved->units_done), SQL_REAL(saved->progress),
                   SQL_REAL(saved->elapsed_s), SQL_REAL(saved->cpu_s), SQL_INTEGER(saved->number)));
    return sql_end(database);
}

static const char *read_name(sql *database, sqlite3_stmt *row) {
    const char *name = sql_text(database, row, 0);
    if (!is_worker_name(name))
        sql_check(database, SQLITE_CORRUPT);
    return name;
}

bool store_visit_workers(job_store *self, const job_row *owner, uint32_t most, worker_visitor visit,
                         void *context) {
    sql *database = &self->database;
    sqlite3_stmt *rows = sql_query(database,
                                   "SELECT name, units, distrusted FROM workers "
                                   "WHERE job = ? AND (units OR distrusted) "
                                   "ORDER BY units DESC, name LIMIT ?",
                                   SQL_VALUES(SQL_INTEGER(owner->number), SQL_INTEGER(most)));
    while (sql_next_row(database, rows)) {
        worker_row read = {read_name(database, rows), (uint32_t)sqlite3_column_int(rows, 1),
                           sqlite3_column_int(rows, 2)};
        if (!database->failed)
            visit(context, &read);
    }
    return sql_end(database);
}

bool store_visit_units(job_store *self, const job_row *owner, uint64_t first, uint32_t most,
                       unit_visitor visit, void *context) {
    sql *database = &self->database;
    sqlite3_stmt *rows = sql_query(
        database,
        "SELECT worker, unit, sum, audit, seal = checksum(job, unit, sum) FROM units "
        "WHERE job = ? AND unit >= ? ORDER BY unit LIMIT ?",
        SQL_VALUES(SQL_INTEGER(owner->number), SQL_INTEGER((int64_t)first), SQL_INTEGER(most)));
    while (sql_next_row(database, rows)) {
        unit_row read = {.worker = read_name(database, rows),
                         .unit = (uint32_t)sqlite3_column_int(rows, 1),
                         .sum = read_count(database, sql_text(database, rows, 2)),
                         .audit = (audit_state)sqlite3_column_int(rows, 3)};
        if (read.unit >= owner->units_total || read.audit > AUDIT_PASSED ||
            !sqlite3_column_int(rows, 4))
            sql_check(database, SQLITE_CORRUPT);
        if (!database->failed)
            visit(context, &read);
    }
    return sql_end(database);
}
