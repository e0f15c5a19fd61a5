#include "store/database/bounds_db.h"

#include "base/error.h"
#include <sqlite3.h>

enum { LONGEST_LOCK_SECONDS = 60 };

/* Ends an attempt on the file. If a lock foiled it, that is no failure, and `foiled` is set. */
static void forgive_lock(bounds_db *db, bool *foiled) {
    if (db->file.met_lock) {
        saddle_bounds_file_roll_back(&db->file);
        db->file.status = SADDLE_OK;
        if (!db->cannot_read && !db->cannot_write)
            db->lock_timer = saddle_timer_start(LONGEST_LOCK_SECONDS);
    }
    *foiled = db->file.met_lock;
    db->file.met_lock = false;
}

/* Returns whether the caller is willing to wait. */
static bool report_lock(bounds_db *db) {
    double seconds = saddle_timer_read(&db->lock_timer);
    return !db->file.options.on_locked ||
           db->file.options.on_locked(db->file.options.context, seconds);
}

/* Starts a run of finds, and returns whether the file can be read. */
static bool begin_reading(bounds_db *db) {
    /* Enough for another solve's write. A longer lock is waited for only once. */
    enum { PATIENCE_MS = 500 };
    if (db->file.status != SADDLE_OK || !sqlite3_get_autocommit(db->file.database))
        return db->file.status == SADDLE_OK;
    sqlite3_busy_timeout(db->file.database, db->cannot_read ? 0 : PATIENCE_MS);
    saddle_bounds_file_verify(&db->file);
    /* BEGIN takes no lock until something is read. */
    bool locked = saddle_bounds_file_run(&db->file, "BEGIN; PRAGMA schema_version");
    forgive_lock(db, &db->cannot_read);
    if (db->cannot_read)
        report_lock(db);
    return locked;
}

/* Readies a statement whose first parameter is a key. */
static bool prepare(bounds_file *file, sqlite3_stmt **statement, const char *text,
                    position_key key) {
    return file->status == SADDLE_OK &&
           (*statement ||
            saddle_bounds_file_check(
                file, sqlite3_prepare_v2(file->database, text, -1, statement, NULL))) &&
           saddle_bounds_file_check(
               file, sqlite3_bind_blob64(*statement, 1, key.bytes, key.length, SQLITE_STATIC));
}

static void narrow(bounds_file *file, stored_bounds *entry, stored_bounds more) {
    saddle_bounds both = {int_max(entry->score.lower, more.score.lower),
                          int_min(entry->score.upper, more.score.upper)};
    if (both.lower > both.upper)
        saddle_bounds_file_contradicted(file);
    else
        *entry =
            (stored_bounds){both, more.split_at == NEVER_SPLIT ? entry->split_at : more.split_at};
}

static void take_row(bounds_file *file, sqlite3_stmt *row, stored_bounds *entry) {
    bool are_whole = sqlite3_column_type(row, 0) == SQLITE_INTEGER &&
                     sqlite3_column_type(row, 1) == SQLITE_INTEGER;
    sqlite3_int64 lower = sqlite3_column_int64(row, 0);
    sqlite3_int64 upper = sqlite3_column_int64(row, 1);
    int split_at =
        sqlite3_column_type(row, 2) == SQLITE_NULL ? NEVER_SPLIT : sqlite3_column_int(row, 2);
    int limit = file->game->shape.score_limit;
    if (!are_whole || lower < -limit || upper > limit)
        saddle_bounds_file_damaged(file, "it holds a score that the game cannot have");
    else if (lower > upper)
        saddle_bounds_file_contradicted(file);
    else
        narrow(file, entry, (stored_bounds){{(int)lower, (int)upper}, split_at});
}

stored_bounds saddle_bounds_db_find(bounds_db *db, position_key key) {
    bounds_file *file = &db->file;
    stored_bounds entry = {widest_bounds(file->game, file->game->rules), NEVER_SPLIT};
    if (begin_reading(db) &&
        prepare(file, &db->find, "SELECT lower, upper, split_at FROM bounds WHERE position = ?1",
                key)) {
        int result = sqlite3_step(db->find);
        for (; result == SQLITE_ROW; result = sqlite3_step(db->find))
            take_row(file, db->find, &entry);
        saddle_bounds_file_check(file, result);
        sqlite3_reset(db->find);
    }
    uint32_t number = string_set_find(&db->pending_keys, key.bytes, key.length);
    if (number != STRING_SET_NONE && file->status == SADDLE_OK)
        narrow(file, &entry, db->pending.items[number]);
    return entry;
}

void saddle_bounds_db_add(bounds_db *db, position_key key, stored_bounds entry) {
    /* Rules that have broken give harmless answers, not true ones. */
    if (game_is_broken(db->file.game) || db->file.status != SADDLE_OK)
        return;
    uint32_t number = array_reserve(db->pending, 1)
                          ? string_set_add(&db->pending_keys, key.bytes, key.length)
                          : STRING_SET_NONE;
    if (number == db->pending.count)
        db->pending.items[db->pending.count++] = entry;
    if (number == STRING_SET_NONE)
        db->file.status = SADDLE_OUT_OF_MEMORY(&db->file.error);
    else
        narrow(&db->file, &db->pending.items[number], entry);
}

/* Bounds only ever narrow, so it does not matter in what order processes write. */
static void write_row(bounds_db *db, uint32_t number) {
    position_key key;
    key.bytes = string_set_at(&db->pending_keys, number, &key.length);
    stored_bounds entry = db->pending.items[number];
    if (!prepare(&db->file, &db->add,
                 "INSERT INTO bounds VALUES (?1, ?2, ?3, ?4) ON CONFLICT (position) DO UPDATE SET "
                 "lower = max(lower, excluded.lower), upper = min(upper, excluded.upper), "
                 "split_at = ifnull(excluded.split_at, split_at)",
                 key))
        return;
    sqlite3_bind_int(db->add, 2, entry.score.lower);
    sqlite3_bind_int(db->add, 3, entry.score.upper);
    if (entry.split_at == NEVER_SPLIT)
        sqlite3_bind_null(db->add, 4);
    else
        sqlite3_bind_int(db->add, 4, entry.split_at);
    saddle_bounds_file_check(&db->file, sqlite3_step(db->add));
    sqlite3_reset(db->add);
}

/* Returns whether to wait, if the file is locked. */
static bool write_pending(bounds_db *db, int patience_ms) {
    saddle_bounds_file_commit(&db->file);
    if (!bounds_db_wants_write(db) || db->file.status != SADDLE_OK)
        return true;
    sqlite3_busy_timeout(db->file.database, patience_ms);
    saddle_bounds_file_verify(&db->file);
    saddle_bounds_file_run(&db->file, "BEGIN EXCLUSIVE");
    for (uint32_t number = 0; number < db->pending.count && db->file.status == SADDLE_OK; number++)
        write_row(db, number);
    if (saddle_bounds_file_run(&db->file, "COMMIT")) {
        string_set_release(&db->pending_keys);
        db->pending.count = 0;
    }
    saddle_bounds_file_roll_back(&db->file);
    forgive_lock(db, &db->cannot_write);
    if (!db->cannot_write)
        return true;
    bool waits = report_lock(db);
    if (saddle_timer_expired(&db->lock_timer))
        saddle_bounds_file_check(&db->file, SQLITE_BUSY);
    return waits;
}

void saddle_bounds_db_try_write(bounds_db *db) {
    enum { PATIENCE_MS = 20 };
    write_pending(db, PATIENCE_MS);
}

bool saddle_bounds_db_write(bounds_db *db) {
    enum { PATIENCE_MS = 100 };
    bool waits = true;
    do
        waits = write_pending(db, PATIENCE_MS);
    while (waits && bounds_db_wants_write(db) && db->file.status == SADDLE_OK);
    return waits;
}

void saddle_bounds_db_open(bounds_db *db, const saddle_game *game, const char *path,
                           const saddle_store_options *options) {
    saddle_bounds_file_open(&db->file, game, path, options);
    begin_reading(db);
    saddle_bounds_file_commit(&db->file);
}

void saddle_bounds_db_close(bounds_db *db) {
    sqlite3_finalize(db->find);
    sqlite3_finalize(db->add);
    sqlite3_close(db->file.database);
    string_set_release(&db->pending_keys);
    free(db->pending.items);
    free(db->file.name);
}
