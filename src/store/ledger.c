#include "store/ledger.h"

#include "base/error.h"
#include <sqlite3.h>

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
    const char *cause = sqlite3_errmsg(ledger->database);
    int system_error = sqlite3_system_errno(ledger->database);
    if ((result == SQLITE_IOERR || result == SQLITE_CANTOPEN) && system_error)
        cause = strerror(system_error);
    else if (result == SQLITE_IOERR)
        cause = "the disk failed or is full, or the file is past a limit on its size";
    if (sqlite3_extended_errcode(ledger->database) == SQLITE_READONLY_DBMOVED)
        cause = "it was moved or removed while in use";
    if (result == SQLITE_BUSY)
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
                               sqlite3_exec(ledger->database, statements, NULL, NULL, NULL));
}

/* Starts a statement on a position. */
static bool begin(saddle_ledger *ledger, sqlite3_stmt **statement, const char *text, spot_key key) {
    return ledger->status == SADDLE_OK &&
           (*statement || saddle_ledger_check(ledger, sqlite3_prepare_v2(ledger->database, text, -1,
                                                                         statement, NULL))) &&
           (!sqlite3_get_autocommit(ledger->database) || saddle_ledger_run(ledger, "BEGIN")) &&
           saddle_ledger_check(
               ledger, sqlite3_bind_blob64(*statement, 1, key.bytes, key.length, SQLITE_STATIC));
}

static void take_row(saddle_ledger *ledger, ledger_entry *entry) {
    sqlite3_stmt *row = ledger->find;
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

ledger_entry saddle_ledger_find(saddle_ledger *ledger, spot_key key) {
    ledger_entry entry = {widest_bounds(ledger->game, ledger->game->rules), NEVER_SPLIT};
    if (!begin(ledger, &ledger->find,
               "SELECT lower, upper, split_at FROM bounds WHERE position = ?1 UNION ALL "
               "SELECT lower, upper, split_at FROM news WHERE position = ?1",
               key))
        return entry;
    int result = sqlite3_step(ledger->find);
    for (; result == SQLITE_ROW; result = sqlite3_step(ledger->find))
        take_row(ledger, &entry);
    saddle_ledger_check(ledger, result);
    sqlite3_reset(ledger->find);
    return entry;
}

/* Bounds only ever narrow, so it does not matter in what order processes write. */
#define MERGING                                                                                    \
    " ON CONFLICT (position) DO UPDATE SET lower = max(lower, excluded.lower), "                   \
    "upper = min(upper, excluded.upper), split_at = ifnull(excluded.split_at, split_at)"

void saddle_ledger_add(saddle_ledger *ledger, spot_key key, ledger_entry entry) {
    /* Rules that have broken give harmless answers, not true ones. */
    if (game_is_broken(ledger->game) ||
        !begin(ledger, &ledger->add, "INSERT INTO news VALUES (?1, ?2, ?3, ?4)" MERGING, key))
        return;
    sqlite3_bind_int(ledger->add, 2, entry.score.lower);
    sqlite3_bind_int(ledger->add, 3, entry.score.upper);
    if (entry.split_at == NEVER_SPLIT)
        sqlite3_bind_null(ledger->add, 4);
    else
        sqlite3_bind_int(ledger->add, 4, entry.split_at);
    saddle_ledger_check(ledger, sqlite3_step(ledger->add));
    sqlite3_reset(ledger->add);
    ledger->has_news = true;
}

void saddle_ledger_unlock(saddle_ledger *ledger) {
    if (ledger->database && !sqlite3_get_autocommit(ledger->database) &&
        !saddle_ledger_run(ledger, "COMMIT"))
        sqlite3_exec(ledger->database, "ROLLBACK", NULL, NULL, NULL);
}

static void write_news(saddle_ledger *ledger, bool may_put_off) {
    enum { BRIEF_PATIENCE_MS = 20 };
    saddle_ledger_unlock(ledger);
    if (!ledger->has_news || ledger->read_only || ledger->status != SADDLE_OK) {
        ledger->has_news = false;
        return;
    }
    sqlite3_busy_timeout(ledger->database, may_put_off ? BRIEF_PATIENCE_MS : LOCK_PATIENCE_MS);
    int result =
        sqlite3_exec(ledger->database,
                     "BEGIN IMMEDIATE; INSERT INTO bounds SELECT * FROM news WHERE true" MERGING
                     "; DELETE FROM news; COMMIT",
                     NULL, NULL, NULL);
    ledger->has_news = ledger->is_held_up = may_put_off && result == SQLITE_BUSY;
    if (ledger->is_held_up || !saddle_ledger_check(ledger, result))
        sqlite3_exec(ledger->database, "ROLLBACK", NULL, NULL, NULL);
    sqlite3_busy_timeout(ledger->database, LOCK_PATIENCE_MS);
}

void saddle_ledger_write(saddle_ledger *ledger) {
    write_news(ledger, false);
}

void saddle_ledger_try_write(saddle_ledger *ledger, double now) {
    if (!ledger->is_held_up)
        ledger->held_up_since = now;
    write_news(ledger, true);
    if (ledger->is_held_up && now - ledger->held_up_since > LOCK_PATIENCE_MS / 1e3)
        saddle_ledger_check(ledger, SQLITE_BUSY);
}
