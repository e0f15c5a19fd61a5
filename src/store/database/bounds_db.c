#include "store/database/bounds_db.h"

#include "base/error.h"
#include <sqlite3.h>

enum { LONGEST_LOCK_SECONDS = 60 };

static void report_damage(bounds_db *db, const char *cause) {
    db->status = SADDLE_REFUSE(&db->error, "%s is damaged: %s", db->name, cause);
}

static void report_contradiction(bounds_db *db) {
    db->status = SADDLE_REFUSE(&db->error,
                               "two proofs in %s contradict each other: either the file has been "
                               "altered, or the rules are at fault, which 'saddle check' may show",
                               db->name);
}

bool saddle_bounds_db_check(bounds_db *db, int result) {
    if (db->status != SADDLE_OK || result == SQLITE_OK || result == SQLITE_ROW ||
        result == SQLITE_DONE)
        return db->status == SADDLE_OK;
    if (result == SQLITE_NOMEM) {
        db->status = SADDLE_OUT_OF_MEMORY(&db->error);
        return false;
    }
    const char *cause = sqlite3_errmsg(db->file.database);
    int system_error = sqlite3_system_errno(db->file.database);
    if ((result == SQLITE_IOERR || result == SQLITE_CANTOPEN) && system_error)
        cause = strerror(system_error);
    else if (result == SQLITE_IOERR)
        cause = "the disk failed or is full, or the file is past a limit on its size";
    if (sqlite3_extended_errcode(db->file.database) == SQLITE_READONLY_DBMOVED)
        cause = "it was moved or removed while in use";
    db->met_lock = result == SQLITE_BUSY;
    if (db->met_lock)
        cause = "another program has kept it locked for a minute";
    if (result == SQLITE_CONSTRAINT)
        report_contradiction(db);
    else if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR)
        report_damage(db, cause);
    else
        db->status = SADDLE_FAIL(&db->error, "cannot %s %s: %s", db->read_only ? "read" : "write",
                                 db->name, cause);
    return false;
}

bool saddle_bounds_db_run(bounds_db *db, const char *statements) {
    return db->status == SADDLE_OK &&
           saddle_bounds_db_check(db,
                                  sqlite3_exec(db->file.database, statements, NULL, NULL, NULL));
}

static void roll_back(bounds_db *db) {
    if (!sqlite3_get_autocommit(db->file.database))
        sqlite3_exec(db->file.database, "ROLLBACK", NULL, NULL, NULL);
}

/* Ends an attempt on the file. If a lock foiled it, that is no failure, and `foiled` is set. */
static void forgive_lock(bounds_db *db, bool *foiled) {
    if (db->met_lock) {
        roll_back(db);
        db->status = SADDLE_OK;
        if (!db->cannot_read && !db->cannot_write)
            db->lock_timer = saddle_timer_start(LONGEST_LOCK_SECONDS);
    }
    *foiled = db->met_lock;
    db->met_lock = false;
}

/* Returns whether the caller is willing to wait. */
static bool report_lock(bounds_db *db) {
    double seconds = saddle_timer_read(&db->lock_timer);
    return !db->on_locked || db->on_locked(db->context, seconds);
}

bool saddle_bounds_db_lock(bounds_db *db) {
    /* Enough for another solve's write. A longer lock is waited for only once. */
    enum { PATIENCE_MS = 500 };
    if (db->status != SADDLE_OK || !sqlite3_get_autocommit(db->file.database))
        return db->status == SADDLE_OK;
    sqlite3_busy_timeout(db->file.database, db->cannot_read ? 0 : PATIENCE_MS);
    saddle_bounds_db_vet(db);
    /* BEGIN takes no lock until something is read. */
    bool locked = saddle_bounds_db_run(db, "BEGIN; PRAGMA schema_version");
    forgive_lock(db, &db->cannot_read);
    if (db->cannot_read)
        report_lock(db);
    return locked;
}

void saddle_bounds_db_unlock(bounds_db *db) {
    if (db->file.database && !sqlite3_get_autocommit(db->file.database) &&
        !saddle_bounds_db_run(db, "COMMIT"))
        roll_back(db);
}

static bool prepare(bounds_db *db, sqlite3 *database, sqlite3_stmt **statement, const char *text) {
    return db->status == SADDLE_OK &&
           (*statement ||
            saddle_bounds_db_check(db, sqlite3_prepare_v2(database, text, -1, statement, NULL)));
}

static bool bind_key(bounds_db *db, sqlite3_stmt *statement, position_key key) {
    return saddle_bounds_db_check(
        db, sqlite3_bind_blob64(statement, 1, key.bytes, key.length, SQLITE_STATIC));
}

static void take_row(bounds_db *db, sqlite3_stmt *row, stored_bounds *entry) {
    bool are_whole = sqlite3_column_type(row, 0) == SQLITE_INTEGER &&
                     sqlite3_column_type(row, 1) == SQLITE_INTEGER;
    sqlite3_int64 lower = sqlite3_column_int64(row, 0);
    sqlite3_int64 upper = sqlite3_column_int64(row, 1);
    int limit = db->game->shape.score_limit;
    if (!are_whole || lower < -limit || upper > limit) {
        report_damage(db, "it holds a score that the game cannot have");
    } else if (lower > upper || lower > entry->score.upper || upper < entry->score.lower) {
        report_contradiction(db);
    } else {
        entry->score.lower = int_max(entry->score.lower, (int)lower);
        entry->score.upper = int_min(entry->score.upper, (int)upper);
        if (sqlite3_column_type(row, 2) != SQLITE_NULL)
            entry->split_at = sqlite3_column_int(row, 2);
    }
}

static void find_in(bounds_db *db, bounds_table *table, position_key key, stored_bounds *entry) {
    if (!prepare(db, table->database, &table->find,
                 "SELECT lower, upper, split_at FROM bounds WHERE position = ?1") ||
        !bind_key(db, table->find, key))
        return;
    int result = sqlite3_step(table->find);
    for (; result == SQLITE_ROW; result = sqlite3_step(table->find))
        take_row(db, table->find, entry);
    saddle_bounds_db_check(db, result);
    sqlite3_reset(table->find);
}

stored_bounds saddle_bounds_db_find(bounds_db *db, position_key key) {
    stored_bounds entry = {widest_bounds(db->game, db->game->rules), NEVER_SPLIT};
    if (saddle_bounds_db_lock(db))
        find_in(db, &db->file, key, &entry);
    find_in(db, &db->news, key, &entry);
    return entry;
}

/* Bounds only ever narrow, so it does not matter in what order processes write. */
static bool prepare_add(bounds_db *db, bounds_table *table) {
    return prepare(
        db, table->database, &table->add,
        "INSERT INTO bounds VALUES (?1, ?2, ?3, ?4) ON CONFLICT (position) DO UPDATE SET "
        "lower = max(lower, excluded.lower), upper = min(upper, excluded.upper), "
        "split_at = ifnull(excluded.split_at, split_at)");
}

void saddle_bounds_db_add(bounds_db *db, position_key key, stored_bounds entry) {
    /* Rules that have broken give harmless answers, not true ones. */
    if (game_is_broken(db->game) || !prepare_add(db, &db->news))
        return;
    sqlite3_stmt *add = db->news.add;
    sqlite3_bind_int(add, 2, entry.score.lower);
    sqlite3_bind_int(add, 3, entry.score.upper);
    if (entry.split_at == NEVER_SPLIT)
        sqlite3_bind_null(add, 4);
    else
        sqlite3_bind_int(add, 4, entry.split_at);
    if (bind_key(db, add, key))
        saddle_bounds_db_check(db, sqlite3_step(add));
    sqlite3_reset(add);
    db->has_news = !db->read_only;
}

static void copy_news(bounds_db *db) {
    sqlite3_stmt *row = NULL;
    if (!prepare_add(db, &db->file) ||
        !prepare(db, db->news.database, &row, "SELECT * FROM bounds"))
        return;
    int result = sqlite3_step(row);
    for (; result == SQLITE_ROW && db->status == SADDLE_OK; result = sqlite3_step(row)) {
        for (int i = 0; i < sqlite3_column_count(row); i++)
            saddle_bounds_db_check(
                db, sqlite3_bind_value(db->file.add, i + 1, sqlite3_column_value(row, i)));
        if (db->status == SADDLE_OK)
            saddle_bounds_db_check(db, sqlite3_step(db->file.add));
        sqlite3_reset(db->file.add);
    }
    saddle_bounds_db_check(db, result);
    sqlite3_finalize(row);
}

/* Returns whether to wait, if the file is locked. */
static bool write_news(bounds_db *db, int patience_ms) {
    saddle_bounds_db_unlock(db);
    if (!db->has_news || db->status != SADDLE_OK)
        return true;
    sqlite3_busy_timeout(db->file.database, patience_ms);
    saddle_bounds_db_vet(db);
    if (saddle_bounds_db_run(db, "BEGIN EXCLUSIVE"))
        copy_news(db);
    if (saddle_bounds_db_run(db, "COMMIT")) {
        saddle_bounds_db_check(
            db, sqlite3_exec(db->news.database, "DELETE FROM bounds", NULL, NULL, NULL));
        db->has_news = false;
    }
    roll_back(db);
    forgive_lock(db, &db->cannot_write);
    if (!db->cannot_write)
        return true;
    bool waits = report_lock(db);
    if (saddle_timer_expired(&db->lock_timer))
        saddle_bounds_db_check(db, SQLITE_BUSY);
    return waits;
}

void saddle_bounds_db_try_write(bounds_db *db) {
    enum { PATIENCE_MS = 20 };
    write_news(db, PATIENCE_MS);
}

bool saddle_bounds_db_write(bounds_db *db) {
    enum { PATIENCE_MS = 100 };
    bool waits = true;
    do
        waits = write_news(db, PATIENCE_MS);
    while (waits && db->has_news && db->status == SADDLE_OK);
    return waits;
}
