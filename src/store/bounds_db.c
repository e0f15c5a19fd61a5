#include "store/bounds_db.h"

#include "base/error.h"
#include <sqlite3.h>

enum { LONGEST_LOCK_SECONDS = 60 };

static void report_damage(saddle_ledger *ledger, const char *cause) {
    ledger->status = SADDLE_REFUSE(&ledger->error, "%s is damaged: %s", ledger->name, cause);
}

static void report_contradiction(saddle_ledger *ledger) {
    ledger->status =
        SADDLE_REFUSE(&ledger->error,
                      "two proofs in %s contradict each other: either the file has been "
                      "altered, or the rules are at fault, which 'saddle check' may show",
                      ledger->name);
}

bool saddle_ledger_check(saddle_ledger *ledger, int result) {
    if (ledger->status != SADDLE_OK || result == SQLITE_OK || result == SQLITE_ROW ||
        result == SQLITE_DONE)
        return ledger->status == SADDLE_OK;
    if (result == SQLITE_NOMEM) {
        ledger->status = SADDLE_OUT_OF_MEMORY(&ledger->error);
        return false;
    }
    const char *cause = sqlite3_errmsg(ledger->file.database);
    int system_error = sqlite3_system_errno(ledger->file.database);
    if ((result == SQLITE_IOERR || result == SQLITE_CANTOPEN) && system_error)
        cause = strerror(system_error);
    else if (result == SQLITE_IOERR)
        cause = "the disk failed or is full, or the file is past a limit on its size";
    if (sqlite3_extended_errcode(ledger->file.database) == SQLITE_READONLY_DBMOVED)
        cause = "it was moved or removed while in use";
    ledger->met_lock = result == SQLITE_BUSY;
    if (ledger->met_lock)
        cause = "another program has kept it locked for a minute";
    if (result == SQLITE_CONSTRAINT)
        report_contradiction(ledger);
    else if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR)
        report_damage(ledger, cause);
    else
        ledger->status = SADDLE_FAIL(&ledger->error, "cannot %s %s: %s",
                                     ledger->read_only ? "read" : "write", ledger->name, cause);
    return false;
}

bool saddle_ledger_run(saddle_ledger *ledger, const char *statements) {
    return ledger->status == SADDLE_OK &&
           saddle_ledger_check(ledger,
                               sqlite3_exec(ledger->file.database, statements, NULL, NULL, NULL));
}

static void roll_back(saddle_ledger *ledger) {
    if (!sqlite3_get_autocommit(ledger->file.database))
        sqlite3_exec(ledger->file.database, "ROLLBACK", NULL, NULL, NULL);
}

/* Ends an attempt on the file. If a lock foiled it, that is no failure, and `foiled` is set. */
static void forgive_lock(saddle_ledger *ledger, bool *foiled) {
    if (ledger->met_lock) {
        roll_back(ledger);
        ledger->status = SADDLE_OK;
        if (!ledger->cannot_read && !ledger->cannot_write)
            ledger->lock_timer = saddle_timer_start(LONGEST_LOCK_SECONDS);
    }
    *foiled = ledger->met_lock;
    ledger->met_lock = false;
}

/* Returns whether the caller is willing to wait. */
static bool report_lock(saddle_ledger *ledger) {
    double seconds = saddle_timer_read(&ledger->lock_timer);
    return !ledger->on_locked || ledger->on_locked(ledger->context, seconds);
}

bool saddle_ledger_lock(saddle_ledger *ledger) {
    /* Enough for another solve's write. A longer lock is waited for only once. */
    enum { PATIENCE_MS = 500 };
    if (ledger->status != SADDLE_OK || !sqlite3_get_autocommit(ledger->file.database))
        return ledger->status == SADDLE_OK;
    sqlite3_busy_timeout(ledger->file.database, ledger->cannot_read ? 0 : PATIENCE_MS);
    saddle_ledger_vet(ledger);
    /* BEGIN takes no lock until something is read. */
    bool locked = saddle_ledger_run(ledger, "BEGIN; PRAGMA schema_version");
    forgive_lock(ledger, &ledger->cannot_read);
    if (ledger->cannot_read)
        report_lock(ledger);
    return locked;
}

void saddle_ledger_unlock(saddle_ledger *ledger) {
    if (ledger->file.database && !sqlite3_get_autocommit(ledger->file.database) &&
        !saddle_ledger_run(ledger, "COMMIT"))
        roll_back(ledger);
}

static bool prepare(saddle_ledger *ledger, sqlite3 *database, sqlite3_stmt **statement,
                    const char *text) {
    return ledger->status == SADDLE_OK &&
           (*statement ||
            saddle_ledger_check(ledger, sqlite3_prepare_v2(database, text, -1, statement, NULL)));
}

static bool bind_key(saddle_ledger *ledger, sqlite3_stmt *statement, spot_key key) {
    return saddle_ledger_check(
        ledger, sqlite3_bind_blob64(statement, 1, key.bytes, key.length, SQLITE_STATIC));
}

static void take_row(saddle_ledger *ledger, sqlite3_stmt *row, ledger_entry *entry) {
    bool are_whole = sqlite3_column_type(row, 0) == SQLITE_INTEGER &&
                     sqlite3_column_type(row, 1) == SQLITE_INTEGER;
    sqlite3_int64 lower = sqlite3_column_int64(row, 0);
    sqlite3_int64 upper = sqlite3_column_int64(row, 1);
    int limit = ledger->game->shape.score_limit;
    if (!are_whole || lower < -limit || upper > limit) {
        report_damage(ledger, "it holds a score that the game cannot have");
    } else if (lower > upper || lower > entry->score.upper || upper < entry->score.lower) {
        report_contradiction(ledger);
    } else {
        entry->score.lower = int_max(entry->score.lower, (int)lower);
        entry->score.upper = int_min(entry->score.upper, (int)upper);
        if (sqlite3_column_type(row, 2) != SQLITE_NULL)
            entry->split_at = sqlite3_column_int(row, 2);
    }
}

static void find_in(saddle_ledger *ledger, ledger_table *table, spot_key key, ledger_entry *entry) {
    if (!prepare(ledger, table->database, &table->find,
                 "SELECT lower, upper, split_at FROM bounds WHERE position = ?1") ||
        !bind_key(ledger, table->find, key))
        return;
    int result = sqlite3_step(table->find);
    for (; result == SQLITE_ROW; result = sqlite3_step(table->find))
        take_row(ledger, table->find, entry);
    saddle_ledger_check(ledger, result);
    sqlite3_reset(table->find);
}

ledger_entry saddle_ledger_find(saddle_ledger *ledger, spot_key key) {
    ledger_entry entry = {widest_bounds(ledger->game, ledger->game->rules), NEVER_SPLIT};
    if (saddle_ledger_lock(ledger))
        find_in(ledger, &ledger->file, key, &entry);
    find_in(ledger, &ledger->news, key, &entry);
    return entry;
}

/* Bounds only ever narrow, so it does not matter in what order processes write. */
static bool prepare_add(saddle_ledger *ledger, ledger_table *table) {
    return prepare(
        ledger, table->database, &table->add,
        "INSERT INTO bounds VALUES (?1, ?2, ?3, ?4) ON CONFLICT (position) DO UPDATE SET "
        "lower = max(lower, excluded.lower), upper = min(upper, excluded.upper), "
        "split_at = ifnull(excluded.split_at, split_at)");
}

void saddle_ledger_add(saddle_ledger *ledger, spot_key key, ledger_entry entry) {
    /* Rules that have broken give harmless answers, not true ones. */
    if (game_is_broken(ledger->game) || !prepare_add(ledger, &ledger->news))
        return;
    sqlite3_stmt *add = ledger->news.add;
    sqlite3_bind_int(add, 2, entry.score.lower);
    sqlite3_bind_int(add, 3, entry.score.upper);
    if (entry.split_at == NEVER_SPLIT)
        sqlite3_bind_null(add, 4);
    else
        sqlite3_bind_int(add, 4, entry.split_at);
    if (bind_key(ledger, add, key))
        saddle_ledger_check(ledger, sqlite3_step(add));
    sqlite3_reset(add);
    ledger->has_news = !ledger->read_only;
}

static void copy_news(saddle_ledger *ledger) {
    sqlite3_stmt *row = NULL;
    if (!prepare_add(ledger, &ledger->file) ||
        !prepare(ledger, ledger->news.database, &row, "SELECT * FROM bounds"))
        return;
    int result = sqlite3_step(row);
    for (; result == SQLITE_ROW && ledger->status == SADDLE_OK; result = sqlite3_step(row)) {
        for (int i = 0; i < sqlite3_column_count(row); i++)
            saddle_ledger_check(
                ledger, sqlite3_bind_value(ledger->file.add, i + 1, sqlite3_column_value(row, i)));
        if (ledger->status == SADDLE_OK)
            saddle_ledger_check(ledger, sqlite3_step(ledger->file.add));
        sqlite3_reset(ledger->file.add);
    }
    saddle_ledger_check(ledger, result);
    sqlite3_finalize(row);
}

/* Returns whether to wait, if the file is locked. */
static bool write_news(saddle_ledger *ledger, int patience_ms) {
    saddle_ledger_unlock(ledger);
    if (!ledger->has_news || ledger->status != SADDLE_OK)
        return true;
    sqlite3_busy_timeout(ledger->file.database, patience_ms);
    saddle_ledger_vet(ledger);
    if (saddle_ledger_run(ledger, "BEGIN EXCLUSIVE"))
        copy_news(ledger);
    if (saddle_ledger_run(ledger, "COMMIT")) {
        saddle_ledger_check(
            ledger, sqlite3_exec(ledger->news.database, "DELETE FROM bounds", NULL, NULL, NULL));
        ledger->has_news = false;
    }
    roll_back(ledger);
    forgive_lock(ledger, &ledger->cannot_write);
    if (!ledger->cannot_write)
        return true;
    bool waits = report_lock(ledger);
    if (saddle_timer_expired(&ledger->lock_timer))
        saddle_ledger_check(ledger, SQLITE_BUSY);
    return waits;
}

void saddle_ledger_try_write(saddle_ledger *ledger) {
    enum { PATIENCE_MS = 20 };
    write_news(ledger, PATIENCE_MS);
}

bool saddle_ledger_write(saddle_ledger *ledger) {
    enum { PATIENCE_MS = 100 };
    bool waits = true;
    do
        waits = write_news(ledger, PATIENCE_MS);
    while (waits && ledger->has_news && ledger->status == SADDLE_OK);
    return waits;
}
