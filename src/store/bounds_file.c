/* Making a store's file, and seeing that one is a store, for this game, in a format that we know.
 */
#include "base/error.h"
#include "store/bounds_db.h"
#include <errno.h>
#include <sqlite3.h>
#include <sys/stat.h>

/* The identifier is "SADL". Version 2 differs only in that its proofs for a script or a plug-in can
 * be trusted, so other games stay with version 1. */
enum { FORMAT_VERSION = 2, APPLICATION_ID = 0x5341444c };

#define BOUNDS_COLUMNS                                                                             \
    "(position BLOB PRIMARY KEY, lower INTEGER NOT NULL, upper INTEGER NOT NULL, "                 \
    "split_at INTEGER, CHECK (lower <= upper)) WITHOUT ROWID"

static bool refuse_as_no_store(saddle_ledger *ledger) {
    ledger->status = SADDLE_REFUSE(&ledger->error, "%s is not a saddle store", ledger->name);
    return false;
}

static bool connect(saddle_ledger *ledger, const char *path) {
    /* SQLite gives a meaning of its own to some relative names, such as ":memory:". */
    char *plain = path ? sqlite3_mprintf("%s%s", *path == '/' ? "" : "./", path)
                       : sqlite3_mprintf(":memory:");
    /* Even a reader may have to undo the last write of a process that was killed. */
    int flags = SQLITE_OPEN_READWRITE | (ledger->read_only ? 0 : SQLITE_OPEN_CREATE);
    bool opened = saddle_ledger_check(
        ledger, plain ? sqlite3_open_v2(plain, &ledger->file.database, flags, NULL) : SQLITE_NOMEM);
    sqlite3_free(plain);
    if (!opened)
        return false;
    /* A book may come from anyone. */
    sqlite3_db_config(ledger->file.database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(ledger->file.database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(ledger->file.database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return true;
}

/* Any query would let SQLite tidy another program's database, so the header is read as bytes. */
static bool bears_our_mark(const saddle_ledger *ledger) {
    enum { MARK_OFFSET = 68 };
    sqlite3_file *file = NULL;
    char mark[4];
    return sqlite3_file_control(ledger->file.database, "main", SQLITE_FCNTL_FILE_POINTER,
                                (void *)&file) == SQLITE_OK &&
           file->pMethods->xRead(file, mark, sizeof mark, MARK_OFFSET) == SQLITE_OK &&
           memcmp(mark, "SADL", sizeof mark) == 0;
}

/* The caller finalizes the statement. */
static sqlite3_stmt *first_row(saddle_ledger *ledger, const char *query) {
    sqlite3_stmt *row = NULL;
    if (ledger->status == SADDLE_OK &&
        saddle_ledger_check(ledger,
                            sqlite3_prepare_v2(ledger->file.database, query, -1, &row, NULL)))
        saddle_ledger_check(ledger, sqlite3_step(row));
    return row;
}

static int read_version(saddle_ledger *ledger) {
    sqlite3_stmt *row = first_row(ledger, "PRAGMA user_version");
    int version = sqlite3_column_int(row, 0);
    sqlite3_finalize(row);
    return version;
}

static int key_bits(const saddle_game *game) {
    return game->rules->key && !game->lasting_key ? game->shape.key_bits : 0;
}

/* Another process may be doing the same. */
static void lay_out(saddle_ledger *ledger) {
    const saddle_game *game = ledger->game;
    char *layout = sqlite3_mprintf(
        "PRAGMA application_id = %d; PRAGMA user_version = %d;"
        "CREATE TABLE game (name TEXT NOT NULL, digest TEXT NOT NULL, key_bits INTEGER NOT NULL, "
        "score_limit INTEGER NOT NULL); INSERT INTO game VALUES (%Q, %Q, %d, %d);"
        "CREATE TABLE bounds " BOUNDS_COLUMNS,
        APPLICATION_ID, *game->digest ? FORMAT_VERSION : 1, game->name, game->digest,
        key_bits(game), game->shape.score_limit);
    if (!layout)
        ledger->status = SADDLE_OUT_OF_MEMORY(&ledger->error);
    else if (saddle_ledger_run(ledger, "BEGIN EXCLUSIVE") && read_version(ledger) == 0)
        saddle_ledger_run(ledger, layout);
    saddle_ledger_unlock(ledger);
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
static void compare_games(saddle_ledger *ledger, sqlite3_stmt *row) {
    const saddle_game *game = ledger->game;
    const char *name = (const char *)sqlite3_column_text(row, 0);
    const char *digest = (const char *)sqlite3_column_text(row, 1);
    if (!name || !digest) {
        refuse_as_no_store(ledger);
        return;
    }
    bool same_name = strcmp(name, game->name) == 0;
    if (strcmp(digest, game->digest) == 0 && (*digest || same_name) &&
        sqlite3_column_int(row, 2) == key_bits(game) &&
        sqlite3_column_int(row, 3) == game->shape.score_limit)
        return;
    const char *seed = digest + strcspn(digest, " ");
    if (!same_name)
        saddle_error_set(&ledger->error, "%s is a store for %.*s, not for %s", ledger->name,
                         plain_length(name), name, game->name);
    else if (*seed && strncmp(digest, game->digest, (size_t)(seed - digest)) == 0)
        saddle_error_set(&ledger->error, "%s was made for %s with%.*s, so its proofs may not hold",
                         ledger->name, game->name, plain_length(seed), seed);
    else
        saddle_error_set(&ledger->error,
                         "%s was made for %s with other rules, or from another version of their "
                         "file, so its proofs may not hold",
                         ledger->name, game->name);
    ledger->status = SADDLE_BAD_INPUT;
}

static void tell(const saddle_ledger *ledger, const char *what) {
    saddle_error note;
    saddle_error_set(&note, "%s holds proofs by saddle 1.0, which could misread %s", ledger->name,
                     what);
    if (ledger->on_note)
        ledger->on_note(ledger->context, note.message);
}

/* Proofs in doubt stay in the file, under another name. A temporary table hides them from a reader.
 */
static void migrate(saddle_ledger *ledger) {
    const saddle_game *game = ledger->game;
    old_proofs verdict =
        game->judge_old_proofs ? game->judge_old_proofs(game) : OLD_PROOFS_UNVERIFIED;
    if (verdict == OLD_PROOFS_UNVERIFIED && ledger->on_note) {
        tell(ledger, game->judge_old_proofs
                         ? "some scripts. They are used, as a sample of this game shows no such "
                           "trouble, but it is too large to check whole; a new store would be sure"
                         : "a plug-in that a program had rebuilt while it had the old one open. "
                           "They are used; if that may have happened, start a new store");
        return;
    }
    bool is_sound = verdict == OLD_PROOFS_SOUND;
    if (ledger->read_only && !is_sound)
        saddle_ledger_run(ledger, "PRAGMA temp_store = MEMORY;"
                                  "CREATE TEMP TABLE IF NOT EXISTS bounds " BOUNDS_COLUMNS);
    /* Another process may be doing the same. */
    if (!ledger->read_only && saddle_ledger_run(ledger, "BEGIN EXCLUSIVE") &&
        read_version(ledger) == 1 && saddle_ledger_run(ledger, "PRAGMA user_version = 2") &&
        !is_sound)
        saddle_ledger_run(ledger, "ALTER TABLE bounds RENAME TO doubted_bounds;"
                                  "CREATE TABLE bounds " BOUNDS_COLUMNS);
    saddle_ledger_unlock(ledger);
    if (ledger->status == SADDLE_OK && !is_sound)
        tell(ledger, "rules like these. They stay in the file, but are not used");
}

/* A lock may foil it at any step, and it is then tried again from the start. */
void saddle_ledger_vet(saddle_ledger *ledger) {
    if (ledger->is_vetted)
        return;
    int version = read_version(ledger);
    if (ledger->status == SADDLE_OK && version == 0 && !ledger->read_only) {
        lay_out(ledger);
        version = read_version(ledger);
    }
    if (ledger->status != SADDLE_OK || (version < 1 && !refuse_as_no_store(ledger)))
        return;
    if (version > FORMAT_VERSION) {
        ledger->status = SADDLE_REFUSE(
            &ledger->error,
            "%s is from a newer saddle: its format is version %d, and this one knows up to %d",
            ledger->name, version, FORMAT_VERSION);
        return;
    }
    sqlite3_stmt *row = first_row(ledger, "SELECT name, digest, key_bits, score_limit FROM game");
    if (ledger->status == SADDLE_OK)
        compare_games(ledger, row);
    sqlite3_finalize(row);
    if (ledger->status == SADDLE_OK && version == 1 && *ledger->game->digest)
        migrate(ledger);
    ledger->is_vetted = ledger->status == SADDLE_OK;
}

/* They have a database of their own, which no lock on the file can hold up. */
static void make_room_for_news(saddle_ledger *ledger) {
    if (ledger->status == SADDLE_OK &&
        (sqlite3_open(":memory:", &ledger->news.database) != SQLITE_OK ||
         sqlite3_exec(ledger->news.database,
                      "PRAGMA journal_mode = OFF; CREATE TABLE bounds " BOUNDS_COLUMNS, NULL, NULL,
                      NULL) != SQLITE_OK))
        ledger->status = SADDLE_OUT_OF_MEMORY(&ledger->error);
}

void saddle_ledger_open(saddle_ledger *ledger, const saddle_game *game, const char *path,
                        const saddle_store_options *options) {
    *ledger = (saddle_ledger){.game = game,
                              .name = strdup(path ? path : "the store"),
                              .read_only = options->read_only && path,
                              .on_locked = options->on_locked,
                              .on_note = options->on_note,
                              .context = options->context};
    struct stat file = {0};
    bool exists = path && stat(path, &file) == 0;
    if (!ledger->name)
        ledger->status = SADDLE_OUT_OF_MEMORY(&ledger->error);
    else if (path && !*path)
        ledger->status = SADDLE_REFUSE(&ledger->error, "a store needs the name of a file");
    else if (ledger->read_only && !exists)
        ledger->status = SADDLE_REFUSE(&ledger->error, "cannot read %s: %s", path, strerror(errno));
    else if ((exists && !S_ISREG(file.st_mode)) ||
             (connect(ledger, path) && file.st_size > 0 && !bears_our_mark(ledger)))
        refuse_as_no_store(ledger);
    make_room_for_news(ledger);
    saddle_ledger_lock(ledger);
    saddle_ledger_unlock(ledger);
}

static void close_table(ledger_table *table) {
    sqlite3_finalize(table->find);
    sqlite3_finalize(table->add);
    sqlite3_close(table->database);
}

void saddle_ledger_close(saddle_ledger *ledger) {
    close_table(&ledger->file);
    close_table(&ledger->news);
    free(ledger->name);
}
