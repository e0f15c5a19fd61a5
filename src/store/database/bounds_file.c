/* Making a store's file, and seeing that one is a store, for this game, in a format that we know.
 */
#include "base/error.h"
#include "store/database/bounds_db.h"
#include <errno.h>
#include <sqlite3.h>
#include <sys/stat.h>

/* The identifier is "SADL". Version 2 differs only in that its proofs for a script or a plug-in can
 * be trusted, so other games stay with version 1. */
enum { FORMAT_VERSION = 2, APPLICATION_ID = 0x5341444c };

#define BOUNDS_COLUMNS                                                                             \
    "(position BLOB PRIMARY KEY, lower INTEGER NOT NULL, upper INTEGER NOT NULL, "                 \
    "split_at INTEGER, CHECK (lower <= upper)) WITHOUT ROWID"

static bool refuse_as_no_store(bounds_db *db) {
    db->status = SADDLE_REFUSE(&db->error, "%s is not a saddle store", db->name);
    return false;
}

static bool connect(bounds_db *db, const char *path) {
    /* SQLite gives a meaning of its own to some relative names, such as ":memory:". */
    char *plain = path ? sqlite3_mprintf("%s%s", *path == '/' ? "" : "./", path)
                       : sqlite3_mprintf(":memory:");
    /* Even a reader may have to undo the last write of a process that was killed. */
    int flags = SQLITE_OPEN_READWRITE | (db->read_only ? 0 : SQLITE_OPEN_CREATE);
    bool opened = saddle_bounds_db_check(
        db, plain ? sqlite3_open_v2(plain, &db->file.database, flags, NULL) : SQLITE_NOMEM);
    sqlite3_free(plain);
    if (!opened)
        return false;
    /* A book may come from anyone. */
    sqlite3_db_config(db->file.database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(db->file.database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db->file.database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return true;
}

/* Any query would let SQLite tidy another program's database, so the header is read as bytes. */
static bool bears_our_mark(const bounds_db *db) {
    enum { MARK_OFFSET = 68 };
    sqlite3_file *file = NULL;
    char mark[4];
    return sqlite3_file_control(db->file.database, "main", SQLITE_FCNTL_FILE_POINTER,
                                (void *)&file) == SQLITE_OK &&
           file->pMethods->xRead(file, mark, sizeof mark, MARK_OFFSET) == SQLITE_OK &&
           memcmp(mark, "SADL", sizeof mark) == 0;
}

/* The caller finalizes the statement. */
static sqlite3_stmt *first_row(bounds_db *db, const char *query) {
    sqlite3_stmt *row = NULL;
    if (db->status == SADDLE_OK &&
        saddle_bounds_db_check(db, sqlite3_prepare_v2(db->file.database, query, -1, &row, NULL)))
        saddle_bounds_db_check(db, sqlite3_step(row));
    return row;
}

static int read_version(bounds_db *db) {
    sqlite3_stmt *row = first_row(db, "PRAGMA user_version");
    int version = sqlite3_column_int(row, 0);
    sqlite3_finalize(row);
    return version;
}

static int key_bits(const saddle_game *game) {
    return game->rules->key && !game->lasting_key ? game->shape.key_bits : 0;
}

/* Another process may be doing the same. */
static void lay_out(bounds_db *db) {
    const saddle_game *game = db->game;
    char *layout = sqlite3_mprintf(
        "PRAGMA application_id = %d; PRAGMA user_version = %d;"
        "CREATE TABLE game (name TEXT NOT NULL, digest TEXT NOT NULL, key_bits INTEGER NOT NULL, "
        "score_limit INTEGER NOT NULL); INSERT INTO game VALUES (%Q, %Q, %d, %d);"
        "CREATE TABLE bounds " BOUNDS_COLUMNS,
        APPLICATION_ID, *game->digest ? FORMAT_VERSION : 1, game->name, game->digest,
        key_bits(game), game->shape.score_limit);
    if (!layout)
        db->status = SADDLE_OUT_OF_MEMORY(&db->error);
    else if (saddle_bounds_db_run(db, "BEGIN EXCLUSIVE") && read_version(db) == 0)
        saddle_bounds_db_run(db, layout);
    saddle_bounds_db_unlock(db);
    sqlite3_free(layout);
}

/* A stranger's text is shown only as far as it is plain. */
static int plain_length(const char *text) {
    int length = 0;
    while ((unsigned char)text[length] >= ' ')
        length++;
    return saddle_quotable(text, (size_t)length);
}

/* A script or plug-in is known by its digest, so that its file may be renamed. */
static void compare_games(bounds_db *db, sqlite3_stmt *row) {
    const saddle_game *game = db->game;
    const char *name = (const char *)sqlite3_column_text(row, 0);
    const char *digest = (const char *)sqlite3_column_text(row, 1);
    if (!name || !digest) {
        refuse_as_no_store(db);
        return;
    }
    bool same_name = strcmp(name, game->name) == 0;
    if (strcmp(digest, game->digest) == 0 && (*digest || same_name) &&
        sqlite3_column_int(row, 2) == key_bits(game) &&
        sqlite3_column_int(row, 3) == game->shape.score_limit)
        return;
    const char *seed = digest + strcspn(digest, " ");
    if (!same_name)
        saddle_error_set(&db->error, "%s is a store for %.*s, not for %s", db->name,
                         plain_length(name), name, game->name);
    else if (*seed && strncmp(digest, game->digest, (size_t)(seed - digest)) == 0)
        saddle_error_set(&db->error, "%s was made for %s with%.*s, so its proofs may not hold",
                         db->name, game->name, plain_length(seed), seed);
    else
        saddle_error_set(&db->error,
                         "%s was made for %s with other rules, or from another version of their "
                         "file, so its proofs may not hold",
                         db->name, game->name);
    db->status = SADDLE_BAD_INPUT;
}

static void tell(const bounds_db *db, const char *what) {
    saddle_error note;
    saddle_error_set(&note, "%s holds proofs by saddle 1.0, which could misread %s", db->name,
                     what);
    if (db->on_note)
        db->on_note(db->context, note.message);
}

/* Proofs in doubt stay in the file, under another name. A temporary table hides them from a reader.
 */
static void migrate(bounds_db *db) {
    const saddle_game *game = db->game;
    old_proofs verdict =
        game->judge_old_proofs ? game->judge_old_proofs(game) : OLD_PROOFS_UNVERIFIED;
    if (verdict == OLD_PROOFS_UNVERIFIED && db->on_note) {
        tell(db, game->judge_old_proofs
                     ? "some scripts. They are used, as a sample of this game shows no such "
                       "trouble, but it is too large to check whole; a new store would be sure"
                     : "a plug-in that a program had rebuilt while it had the old one open. "
                       "They are used; if that may have happened, start a new store");
        return;
    }
    bool is_sound = verdict == OLD_PROOFS_SOUND;
    if (db->read_only && !is_sound)
        saddle_bounds_db_run(db, "PRAGMA temp_store = MEMORY;"
                                 "CREATE TEMP TABLE IF NOT EXISTS bounds " BOUNDS_COLUMNS);
    /* Another process may be doing the same. */
    if (!db->read_only && saddle_bounds_db_run(db, "BEGIN EXCLUSIVE") && read_version(db) == 1 &&
        saddle_bounds_db_run(db, "PRAGMA user_version = 2") && !is_sound)
        saddle_bounds_db_run(db, "ALTER TABLE bounds RENAME TO doubted_bounds;"
                                 "CREATE TABLE bounds " BOUNDS_COLUMNS);
    saddle_bounds_db_unlock(db);
    if (db->status == SADDLE_OK && !is_sound)
        tell(db, "rules like these. They stay in the file, but are not used");
}

/* A lock may foil it at any step, and it is then tried again from the start. */
void saddle_bounds_db_vet(bounds_db *db) {
    if (db->is_vetted)
        return;
    int version = read_version(db);
    if (db->status == SADDLE_OK && version == 0 && !db->read_only) {
        lay_out(db);
        version = read_version(db);
    }
    if (db->status != SADDLE_OK || (version < 1 && !refuse_as_no_store(db)))
        return;
    if (version > FORMAT_VERSION) {
        db->status = SADDLE_REFUSE(
            &db->error,
            "%s is from a newer saddle: its format is version %d, and this one knows up to %d",
            db->name, version, FORMAT_VERSION);
        return;
    }
    sqlite3_stmt *row = first_row(db, "SELECT name, digest, key_bits, score_limit FROM game");
    if (db->status == SADDLE_OK)
        compare_games(db, row);
    sqlite3_finalize(row);
    if (db->status == SADDLE_OK && version == 1 && *db->game->digest)
        migrate(db);
    db->is_vetted = db->status == SADDLE_OK;
}

/* They have a database of their own, which no lock on the file can hold up. */
static void make_room_for_news(bounds_db *db) {
    if (db->status == SADDLE_OK &&
        (sqlite3_open(":memory:", &db->news.database) != SQLITE_OK ||
         sqlite3_exec(db->news.database,
                      "PRAGMA journal_mode = OFF; CREATE TABLE bounds " BOUNDS_COLUMNS, NULL, NULL,
                      NULL) != SQLITE_OK))
        db->status = SADDLE_OUT_OF_MEMORY(&db->error);
}

void saddle_bounds_db_open(bounds_db *db, const saddle_game *game, const char *path,
                           const saddle_store_options *options) {
    *db = (bounds_db){.game = game,
                      .name = strdup(path ? path : "the store"),
                      .read_only = options->read_only && path,
                      .on_locked = options->on_locked,
                      .on_note = options->on_note,
                      .context = options->context};
    struct stat file = {0};
    bool exists = path && stat(path, &file) == 0;
    if (!db->name)
        db->status = SADDLE_OUT_OF_MEMORY(&db->error);
    else if (path && !*path)
        db->status = SADDLE_REFUSE(&db->error, "a store needs the name of a file");
    else if (db->read_only && !exists)
        db->status = SADDLE_REFUSE(&db->error, "cannot read %s: %s", path, strerror(errno));
    else if ((exists && !S_ISREG(file.st_mode)) ||
             (connect(db, path) && file.st_size > 0 && !bears_our_mark(db)))
        refuse_as_no_store(db);
    make_room_for_news(db);
    saddle_bounds_db_lock(db);
    saddle_bounds_db_unlock(db);
}

static void close_table(bounds_table *table) {
    sqlite3_finalize(table->find);
    sqlite3_finalize(table->add);
    sqlite3_close(table->database);
}

void saddle_bounds_db_close(bounds_db *db) {
    close_table(&db->file);
    close_table(&db->news);
    free(db->name);
}
