#include "store/database/bounds_file.h"

#include "base/error.h"
#include "base/platform/io/paths.h"
#include "text/setting.h"
#include <errno.h>
#include <sqlite3.h>
#include <string.h>

/* The identifier is "SADL". Version 2 differs only in that its proofs for a script or a plug-in can
 * be trusted, so other games stay with version 1. */
enum { FORMAT_VERSION = 2, APPLICATION_ID = 0x5341444c };

#define BOUNDS_COLUMNS                                                                             \
    "(position BLOB PRIMARY KEY, lower INTEGER NOT NULL, upper INTEGER NOT NULL, "                 \
    "split_at INTEGER, CHECK (lower <= upper)) WITHOUT ROWID"

void saddle_bounds_file_damaged(bounds_file *file, const char *cause) {
    file->status = SADDLE_REFUSE(&file->error, "%s is damaged: %s", file->name, cause);
}

void saddle_bounds_file_contradicted(bounds_file *file) {
    file->status = SADDLE_REFUSE(&file->error,
                                 "two proofs in %s contradict each other: either the file has been "
                                 "altered, or the rules are at fault, which %s may show",
                                 file->name, COMMAND("check"));
}

bool saddle_bounds_file_check(bounds_file *file, int result) {
    if (file->status != SADDLE_OK || result == SQLITE_OK || result == SQLITE_ROW ||
        result == SQLITE_DONE)
        return file->status == SADDLE_OK;
    if (result == SQLITE_NOMEM) {
        file->status = SADDLE_OUT_OF_MEMORY(&file->error);
        return false;
    }
    const char *cause = sqlite3_errmsg(file->database);
    int system_error = sqlite3_system_errno(file->database);
    if ((result == SQLITE_IOERR || result == SQLITE_CANTOPEN) && system_error)
        cause = strerror(system_error);
    else if (result == SQLITE_IOERR)
        cause = "the disk failed or is full, or the file is past a limit on its size";
    if (sqlite3_extended_errcode(file->database) == SQLITE_READONLY_DBMOVED)
        cause = "it was moved or removed while in use";
    file->met_lock = result == SQLITE_BUSY;
    if (file->met_lock)
        cause = "another program has kept it locked for a minute";
    if (result == SQLITE_CONSTRAINT)
        saddle_bounds_file_contradicted(file);
    else if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR)
        saddle_bounds_file_damaged(file, cause);
    else
        file->status = SADDLE_FAIL(&file->error, "cannot %s %s: %s",
                                   file->options.read_only ? "read" : "write", file->name, cause);
    return false;
}

bool saddle_bounds_file_run(bounds_file *file, const char *statements) {
    return file->status == SADDLE_OK &&
           saddle_bounds_file_check(file,
                                    sqlite3_exec(file->database, statements, NULL, NULL, NULL));
}

void saddle_bounds_file_roll_back(bounds_file *file) {
    if (!sqlite3_get_autocommit(file->database))
        sqlite3_exec(file->database, "ROLLBACK", NULL, NULL, NULL);
}

void saddle_bounds_file_commit(bounds_file *file) {
    if (file->database && !sqlite3_get_autocommit(file->database) &&
        !saddle_bounds_file_run(file, "COMMIT"))
        saddle_bounds_file_roll_back(file);
}

static bool refuse_as_no_store(bounds_file *file) {
    file->status = SADDLE_REFUSE(&file->error, "%s is not a saddle store", file->name);
    return false;
}

static bool connect(bounds_file *file, const char *path) {
    /* SQLite gives a meaning of its own to some relative names, such as ":memory:". */
    char *plain = path ? sqlite3_mprintf("%s%s", *path == '/' ? "" : "./", path)
                       : sqlite3_mprintf(":memory:");
    /* Even a reader may have to undo the last write of a process that was killed. */
    int flags = SQLITE_OPEN_READWRITE | (file->options.read_only ? 0 : SQLITE_OPEN_CREATE);
    bool opened = saddle_bounds_file_check(
        file, plain ? sqlite3_open_v2(plain, &file->database, flags, NULL) : SQLITE_NOMEM);
    sqlite3_free(plain);
    if (!opened)
        return false;
    /* A book may come from anyone. */
    sqlite3_db_config(file->database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(file->database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(file->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return true;
}

/* Any query would let SQLite tidy another program's database, so the header is read as bytes. */
static bool is_empty_or_ours(const bounds_file *file) {
    enum { MARK_OFFSET = 68 };
    sqlite3_file *raw = NULL;
    char mark[4];
    return sqlite3_file_control(file->database, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&raw) ==
               SQLITE_OK &&
           (raw->pMethods->xRead(raw, mark, 1, 0) == SQLITE_IOERR_SHORT_READ ||
            (raw->pMethods->xRead(raw, mark, sizeof mark, MARK_OFFSET) == SQLITE_OK &&
             memcmp(mark, "SADL", sizeof mark) == 0));
}

/* The caller finalizes the statement. */
static sqlite3_stmt *first_row(bounds_file *file, const char *query) {
    sqlite3_stmt *row = NULL;
    if (file->status == SADDLE_OK &&
        saddle_bounds_file_check(file, sqlite3_prepare_v2(file->database, query, -1, &row, NULL)))
        saddle_bounds_file_check(file, sqlite3_step(row));
    return row;
}

static int read_version(bounds_file *file) {
    sqlite3_stmt *row = first_row(file, "PRAGMA user_version");
    int version = sqlite3_column_int(row, 0);
    sqlite3_finalize(row);
    return version;
}

static int key_bits(const saddle_game *game) {
    return game->rules->key && !game->lasting_key ? game->shape.key_bits : 0;
}

/* Another process may be doing the same. */
static void lay_out(bounds_file *file) {
    const saddle_game *game = file->game;
    char *layout = sqlite3_mprintf(
        "PRAGMA application_id = %d; PRAGMA user_version = %d;"
        "CREATE TABLE game (name TEXT NOT NULL, digest TEXT NOT NULL, key_bits INTEGER NOT NULL, "
        "score_limit INTEGER NOT NULL); INSERT INTO game VALUES (%Q, %Q, %d, %d);"
        "CREATE TABLE bounds " BOUNDS_COLUMNS,
        APPLICATION_ID, *game->digest ? FORMAT_VERSION : 1, game->name, game->digest,
        key_bits(game), game->shape.score_limit);
    if (!layout)
        file->status = SADDLE_OUT_OF_MEMORY(&file->error);
    else if (saddle_bounds_file_run(file, "BEGIN EXCLUSIVE") && read_version(file) == 0)
        saddle_bounds_file_run(file, layout);
    saddle_bounds_file_commit(file);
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
static void compare_games(bounds_file *file, sqlite3_stmt *row) {
    const saddle_game *game = file->game;
    const char *name = (const char *)sqlite3_column_text(row, 0);
    const char *digest = (const char *)sqlite3_column_text(row, 1);
    if (!name || !digest) {
        refuse_as_no_store(file);
        return;
    }
    bool same_name = strcmp(name, game->name) == 0;
    if (strcmp(digest, game->digest) == 0 && (*digest || same_name) &&
        sqlite3_column_int(row, 2) == key_bits(game) &&
        sqlite3_column_int(row, 3) == game->shape.score_limit)
        return;
    const char *seed = digest + strcspn(digest, " ");
    if (!same_name)
        saddle_error_set(&file->error, "%s is a store for %.*s, not for %s", file->name,
                         plain_length(name), name, game->name);
    else if (*seed && strncmp(digest, game->digest, (size_t)(seed - digest)) == 0)
        saddle_error_set(&file->error, "%s was made for %s with%.*s, so its proofs may not hold",
                         file->name, game->name, plain_length(seed), seed);
    else
        saddle_error_set(&file->error,
                         "%s was made for %s with other rules, or from another version of their "
                         "file, so its proofs may not hold",
                         file->name, game->name);
    file->status = SADDLE_BAD_INPUT;
}

static void warn_of_old_proofs(const bounds_file *file, const char *what) {
    saddle_error note;
    saddle_error_set(&note, "%s holds proofs by saddle 1.0, which could misread %s", file->name,
                     what);
    if (file->options.on_note)
        file->options.on_note(file->options.context, note.message);
}

/* Proofs in doubt stay in the file, under another name. A temporary table hides them from a reader.
 */
static void migrate(bounds_file *file) {
    const saddle_game *game = file->game;
    old_proofs verdict =
        game->judge_old_proofs ? game->judge_old_proofs(game) : OLD_PROOFS_UNVERIFIED;
    if (verdict == OLD_PROOFS_UNVERIFIED && file->options.on_note) {
        warn_of_old_proofs(
            file, game->judge_old_proofs
                      ? "some scripts. They are used, as a sample of this game shows no such "
                        "trouble, but it is too large to check whole; a new store would be sure"
                      : "a plug-in that a program had rebuilt while it had the old one open. "
                        "They are used; if that may have happened, start a new store");
        return;
    }
    bool is_sound = verdict == OLD_PROOFS_SOUND;
    if (file->options.read_only && !is_sound)
        saddle_bounds_file_run(file, "PRAGMA temp_store = MEMORY;"
                                     "CREATE TEMP TABLE IF NOT EXISTS bounds " BOUNDS_COLUMNS);
    /* Another process may be doing the same. */
    if (!file->options.read_only && saddle_bounds_file_run(file, "BEGIN EXCLUSIVE") &&
        read_version(file) == 1 && saddle_bounds_file_run(file, "PRAGMA user_version = 2") &&
        !is_sound)
        saddle_bounds_file_run(file, "ALTER TABLE bounds RENAME TO doubted_bounds;"
                                     "CREATE TABLE bounds " BOUNDS_COLUMNS);
    saddle_bounds_file_commit(file);
    if (file->status == SADDLE_OK && !is_sound)
        warn_of_old_proofs(file, "rules like these. They stay in the file, but are not used");
}

/* A lock may foil it at any step, and it is then tried again from the start. */
void saddle_bounds_file_verify(bounds_file *file) {
    if (file->is_checked)
        return;
    int version = read_version(file);
    if (file->status == SADDLE_OK && version == 0 && !file->options.read_only) {
        lay_out(file);
        version = read_version(file);
    }
    if (file->status != SADDLE_OK || (version < 1 && !refuse_as_no_store(file)))
        return;
    if (version > FORMAT_VERSION) {
        file->status = SADDLE_REFUSE(
            &file->error,
            "%s is from a newer saddle: its format is version %d, and this one knows up to %d",
            file->name, version, FORMAT_VERSION);
        return;
    }
    sqlite3_stmt *row = first_row(file, "SELECT name, digest, key_bits, score_limit FROM game");
    if (file->status == SADDLE_OK)
        compare_games(file, row);
    sqlite3_finalize(row);
    if (file->status == SADDLE_OK && version == 1 && *file->game->digest)
        migrate(file);
    file->is_checked = file->status == SADDLE_OK;
}

void saddle_bounds_file_open(bounds_file *file, const saddle_game *game, const char *path,
                             const saddle_store_options *options) {
    *file =
        (bounds_file){.game = game, .name = strdup(path ? path : "the store"), .options = *options};
    file->options.read_only &= path != NULL;
    path_kind kind = path ? saddle_path_kind(path) : PATH_NOTHING;
    if (!file->name)
        file->status = SADDLE_OUT_OF_MEMORY(&file->error);
    else if (path && !*path)
        file->status = SADDLE_REFUSE(&file->error, "a store needs the name of a file");
    else if (file->options.read_only && kind == PATH_NOTHING)
        file->status = SADDLE_REFUSE(&file->error, "cannot read %s: %s", path, strerror(errno));
    else if (kind == PATH_FOLDER || kind == PATH_OTHER ||
             (connect(file, path) && kind == PATH_FILE && !is_empty_or_ours(file)))
        refuse_as_no_store(file);
}
